import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { konkordanz, project } from "../notebook/testing/projects";
import { packagePath } from "../store/folders";

test("init makes a workspace with the notebooks, the results and a study that can be planned", async () => {
  const { folder, read } = project({ "work/.gitignore": "mine\n" });
  const work = path.join(folder, "work");
  expect(await konkordanz(["init", "work"], folder)).toMatchObject({ status: 0, stderr: "" });

  const visible = (place) => readdirSync(place).filter((name) => !name.startsWith("."));
  for (const name of ["notebooks", "results", "data", "docs"])
    expect(readdirSync(path.join(work, name))).toEqual(visible(packagePath(name)));
  const [first] = visible(packagePath("notebooks"));
  expect(read(`work/notebooks/${first}`)).toBe(readFileSync(packagePath("notebooks", first), "utf8"));
  expect(read("work/.gitignore")).toBe("mine\n");
  const plan = await konkordanz(["survey", "run", "study.yaml", "--out", "runs/1", "--dry-run"], work);
  expect(plan).toMatchObject({ status: 0 });
});

test.each([
  [".", "already holds study.yaml"],
  ["study.yaml", "is a file, not a folder"],
])("init %s writes nothing over or beside a user's file", async (target, cause) => {
  const { folder, read } = project({ "study.yaml": "mine" });
  const { status, stderr } = await konkordanz(["init", target], folder);
  expect(status).toBe(1);
  expect(stderr).toContain(cause);
  expect(readdirSync(folder)).toEqual(["study.yaml"]);
  expect(read("study.yaml")).toBe("mine");
});
