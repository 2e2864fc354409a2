// Rehearses the page in Pyodide under Node, so that no desktop Python 3.14 is needed.
// Reads job.json and writes the two packs, all in the working directory.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const job = JSON.parse(readFileSync("job.json", "utf8"));
const { loadPyodide } = await import(pathToFileURL(join(job.pyodide, "pyodide.mjs")));
const { pack, unpack } = await import(`data:text/javascript,${encodeURIComponent(job.packModule)}`);

const start = (options) => loadPyodide({ ...job.options, indexURL: job.pyodide, ...options });
const bytesAt = (path) => new Uint8Array(readFileSync(path));
const packed = async (files) => new Uint8Array(await pack(files).arrayBuffer());
const isForBuildOnly = (name) => /^moe_explainer\.(site|page\.rehearsal)/.test(name);

function write(python, folder, files) {
  for (const [name, text] of Object.entries(files)) {
    python.FS.mkdirTree(python.PATH.dirname(`${folder}/${name}`));
    python.FS.writeFile(`${folder}/${name}`, text);
  }
}

// Enough of a browser for PyScript's own Python to import.
async function startPyScript(python) {
  write(python, `${python.FS.cwd()}/pyscript`, job.pyscript);
  globalThis.document = { documentElement: {} };
  const stub = (...names) => Object.fromEntries(names.map((name) => [name, {}]));
  python.registerJsModule("_pyscript", stub("PyWorker", "js_import"));
  const polyscript = stub("config", "js_modules", "lazy_py_modules", "storage", "workers");
  python.registerJsModule("polyscript", polyscript);
  await python.runPythonAsync("import pathlib, pyscript");
  // Reporting an exception has imports of its own.
  await python.runPythonAsync("print(oops)").catch(() => {});
}

async function rehearse(python) {
  const model = Object.entries(job.model).map(([name, path]) => [name, bytesAt(path)]);
  python.globals.set("model", python.toPy(new Map(model)));
  python.globals.set("sources", python.toPy(job.sources));
  await python.runPythonAsync(`
    from moe_explainer.site.inside.imports import import_everything
    from moe_explainer.page.rehearsal import rehearse
    import_everything(sources)
    rehearse({name: bytes(content) for name, content in model.items()})
  `);
}

const imported = (python) => python.runPython("import sys; list(sys.modules)").toJs();

// Gives the `names` of all that the whole runtime imported, and a way to `packOf` any of them.
async function compileFromWholeRuntime() {
  // These make the bytecode smaller, and the same on every build.
  const env = { ...job.options.env, PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
  const python = await start({ env });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(bytesAt(job.wheel), "zip", { extractDir });
  write(python, `${extractDir}/moe_explainer`, job.sources);
  await startPyScript(python);
  await rehearse(python);

  const compiling = python.pyimport("moe_explainer.site.inside.compiling");
  const modules = compiling.compiled_modules(python.toPy(job.sources));
  const textFile = (name) => [
    `${extractDir}/moe_explainer/${name}`,
    Buffer.from(job.sources[name]),
  ];
  const packOf = (names, bundle, texts) =>
    packed([...compiling.as_files(modules, names, bundle).toJs(), ...texts.map(textFile)]);
  return { names: [...modules], packOf };
}

// A second rehearsal proves that those modules are enough, and shows which are still imported
// now that some are stand-ins. What PyScript needs goes in the pack that arrives first.
async function packWhatIsStillUsed({ names, packOf }) {
  const everything = await packOf(names, "python", job.texts);
  writeFileSync("nothing", "");
  const fsInit = (FS) => unpack(FS, everything);
  const python = await start({ stdLibURL: resolve("nothing"), fsInit });
  rmSync("nothing");
  await startPyScript(python);
  const early = imported(python);
  await rehearse(python);
  const late = imported(python).filter((name) => !early.includes(name) && !isForBuildOnly(name));
  writeFileSync("python.pack", await packOf(early, "python", []));
  writeFileSync("packages.pack", await packOf(late, "packages", job.texts));
}

try {
  await packWhatIsStillUsed(await compileFromWholeRuntime());
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
