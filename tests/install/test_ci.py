"""The pre-commit hook, the GitHub Action and the GitLab job, with an installed copy."""

import json
import shutil
import unittest

from cli.workspace import PLAIN
from install.installed import CHECKOUT, Installed

HALVES = {"my src/even.c": "int odd(int);\nint even(int n) { return n ? odd(n - 1) : 1; }\n",
          "my src/odd.c": "int even(int);\nint odd(int n) { return n ? even(n - 1) : 0; }\n"}
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
WORKFLOW = """on: push
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: ./
        with: {%s: src}
"""


class Hosted(Installed):
    def read_yaml(self, name):
        """Debian's Python has the YAML library that its pre-commit needs."""
        script = "import json, sys, yaml; json.dump(yaml.safe_load(open(sys.argv[1])), sys.stdout)"
        return json.loads(self.run_command("/usr/bin/python3", "-c", script, CHECKOUT / name).stdout)


class PreCommit(Installed):
    def commit(self, cwd=".", **more):
        self.run_command("git", "add", ".", cwd=cwd)
        return self.run_command(*GIT, "commit", "-m", "Change", cwd=cwd,
                                env={"PRE_COMMIT_HOME": str(self.outside / "cache")}, **more)

    def test_a_commit_that_closes_a_cycle_in_another_file_is_stopped(self):
        self.write({"../hooks/.pre-commit-hooks.yaml": (CHECKOUT / ".pre-commit-hooks.yaml").read_text()})
        self.run_command("git", "init", "-q", cwd="../hooks")
        self.commit("../hooks")
        revision = self.run_command("git", "rev-parse", "HEAD", cwd="../hooks").stdout.decode().strip()
        self.write({".pre-commit-config.yaml": json.dumps({"repos": [
            {"repo": str(self.outside / "hooks"), "rev": revision, "hooks": [{"id": "unrecurse"}]}]})})
        self.run_command("git", "init", "-q")
        self.run_command("pre-commit", "install", env={"PRE_COMMIT_HOME": str(self.outside / "cache")})
        first, second = HALVES
        self.write({first: HALVES[first]})
        self.assertRegex(self.commit().stderr, r"unrecurse check\.+Passed")
        self.write({second: HALVES[second]})
        self.assertIn("my src/even.c:2:", self.commit(status=1).stderr)


class GitHub(Hosted):
    def run_scripts(self, paths, options="", status=0):
        """Runs the action's own steps up to the upload, and returns their outputs."""
        output = self.outside / "output"
        output.write_text("")
        variables = {"GITHUB_ACTION_PATH": str(CHECKOUT), "RUNNER_TEMP": str(self.outside),
                     "GITHUB_OUTPUT": str(output), "PATHS": paths, "OPTIONS": options}
        install, check = self.read_yaml("action.yml")["runs"]["steps"][:2]
        self.run_command("bash", "-ec", install["run"], env=variables)
        self.run_command("bash", "-ec", check["run"], env=variables, status=status)
        return dict(line.split("=", 1) for line in output.read_text().splitlines())

    def test_the_scripts(self):
        self.write({**HALVES, "clean/a.c": PLAIN})
        for paths, count in [(".", 1), ("my src\nclean\n", 1), ("clean clean/a.c", 0)]:
            outputs = self.run_scripts(paths, "-j 1 -- -DX")
            with open(outputs["sarif"], encoding="utf-8") as report:
                self.assertEqual(len(json.load(report)["runs"][0]["results"]), count)
            self.assertEqual(outputs["status"], str(count))
        self.assertEqual(self.run_scripts("missing", status=2), {})

    def test_actionlint(self):
        program = shutil.which("actionlint")
        if not program:
            if not shutil.which("micromamba"):
                self.skipTest("Debian has no actionlint, and there is no micromamba to fetch it")
            self.run_command("micromamba", "create", "-y", "-q", "-p", self.outside / "tools",
                             "-c", "conda-forge", "actionlint")
            program = self.outside / "tools/bin/actionlint"
        self.run_command("git", "init", "-q")
        manual = (CHECKOUT / "docs/integrations.md").read_text()
        example = next(block for block in manual.split("```") if "runs-on" in block)
        # actionlint reads an action's inputs but not its steps, so those are linted as a workflow's.
        action = self.read_yaml("action.yml")
        inputs = {name: {"type": "string"} for name in action["inputs"]}
        steps = {"on": {"workflow_call": {"inputs": inputs}},
                 "jobs": {"steps": {"runs-on": "ubuntu-latest", "steps": action["runs"]["steps"]}}}
        self.write({"action.yml": (CHECKOUT / "action.yml").read_text(),
                    ".github/workflows/use.yml": WORKFLOW % "paths",
                    ".github/workflows/manual.yml": example.removeprefix("yaml"),
                    ".github/workflows/steps.yml": json.dumps(steps)})
        self.run_command(program)
        self.write({".github/workflows/use.yml": WORKFLOW % "misspelt"})
        self.assertIn(b"misspelt", self.run_command(program, status=1).stdout)


class GitLab(Hosted):
    def test_the_script_writes_the_report_that_the_job_declares(self):
        self.write(HALVES)
        job = self.read_yaml("integrations/gitlab/unrecurse.yml")["unrecurse"]
        self.run_command("sh", "-ec", "\n".join(job["script"]), status=1)
        finding, = json.loads((self.root / job["artifacts"]["reports"]["codequality"]).read_text())
        self.assertIn(finding["location"]["path"], HALVES)


if __name__ == "__main__":
    unittest.main()
