import path from "node:path";
import { asset, fontFace } from "../../display/page";
import { childEnvironment, packagePath } from "../../files/folders";
import { writeWhole } from "../../files/write";
import { withLock } from "../../runs/lock";
import { installPinned } from "./python";

const KERNEL = "konkordanz";

/** `python -m jupyterlab` starts the lab, given this environment. */
export interface Lab {
  python: string;
  env: NodeJS.ProcessEnv;
}

/** Sets up JupyterLab and the kernel in the `.jupyter` folder of a project, where all its state stays too. */
export async function setUpLab(project: string, announce: (message: string) => void): Promise<Lab> {
  const home = path.resolve(project, ".jupyter");
  const venv = path.join(home, "venv");
  const python = await withLock(home, () => installPinned(venv, announce));
  const write = (file: string, value: object): void =>
    writeWhole(path.join(venv, file), `${JSON.stringify(value, null, 2)}\n`);

  write(`share/jupyter/kernels/${KERNEL}/kernel.json`, {
    argv: [process.execPath, packagePath("dist", "notebook", "kernel", "launch.js"), "{connection_file}"],
    display_name: "TypeScript",
    language: "typescript",
  });
  write("etc/jupyter/jupyter_server_config.json", {
    ServerApp: {
      // Notebooks link to the manual beside their folder.
      root_dir: path.resolve(project),
      allow_root: true,
      // Past this rate the server would drop a cell's output.
      iopub_msg_rate_limit: 0,
      iopub_data_rate_limit: 0,
      // It looks for language servers by running npm, which writes to the home folder.
      jpserver_extensions: { jupyter_lsp: false },
    },
    KernelSpecManager: { allowed_kernelspecs: [KERNEL] },
    MultiKernelManager: { default_kernel_name: KERNEL },
    // The versions are pinned, so there is nothing to ask the network.
    LabApp: {
      extension_manager: "readonly",
      check_for_updates_class: "jupyterlab.NeverCheckForUpdate",
      news_url: null,
      custom_css: true,
    },
  });
  write("share/jupyter/lab/settings/overrides.json", {
    "@jupyterlab/apputils-extension:notification": { fetchNews: "false", checkForUpdates: false },
    "@jupyterlab/docmanager-extension:plugin": { defaultViewers: { markdown: "Markdown Preview" } },
    "@jupyterlab/notebook-extension:tracker": { codeCellConfig: { lineWrap: true } },
  });
  // A notebook that is not trusted loses the style sheets in its outputs, so the lab itself carries them.
  const styles =
    fontFace("Source Sans 3") + asset("notebook/workspace", "lab.css") + asset("notebook/cells", "map.css");
  writeWhole(path.join(home, "config", "custom", "custom.css"), styles);

  const env = {
    ...childEnvironment(),
    // Images often set it, and Python would then compile all of JupyterLab at every start.
    PYTHONDONTWRITEBYTECODE: undefined,
    JUPYTER_CONFIG_DIR: path.join(home, "config"),
    JUPYTER_DATA_DIR: path.join(home, "data"),
    JUPYTER_RUNTIME_DIR: path.join(home, "runtime"),
    IPYTHONDIR: path.join(home, "ipython"),
  };
  return { python, env };
}
