// Run pack_app.py in Pyodide, from the folder that build_app.py has laid out.
import { loadPyodide } from "./pyodide/pyodide.mjs";

const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // a tenth less to download
python.mountNodeFS("/build", process.cwd());
python.mountNodeFS("/bytecode", process.argv[2]);
try {
  python.runPython("import runpy; runpy.run_path('/build/pack_app.py')");
} catch (fault) {
  console.error(fault.message);
  process.exit(1);
}
