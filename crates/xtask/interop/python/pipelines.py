"""Lints the templates in ci/, and runs their shell steps as each platform would, with a folder as the registry.

Usage: pipelines.py PLATFORM SNAPDEX CONDA_PROGRAMS SCRATCH, where SCRATCH holds `key` and `signers`.
"""

import hashlib
import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parents[4]
CI = ROOT / "ci"
SNAPDEX, CONDA, SCRATCH = map(Path, sys.argv[2:])
KEY, SIGNERS, REGISTRY = SCRATCH / "key", SCRATCH / "signers", SCRATCH / "registry"
LINTERS = Path(sys.executable).parent


def machine(name: str) -> dict[str, str]:
    """The environment of a new machine, which has none of the user's credentials."""
    home = SCRATCH / name
    home.mkdir()
    return {"PATH": f"{SNAPDEX.parent}{os.pathsep}{os.environ['PATH']}", "HOME": str(home), "SNAPDEX_MODEL": "none"}


def run(*command: str | Path, cwd: Path = SCRATCH, env: dict[str, str] | None = None, text: str = "") -> str:
    done = subprocess.run(command, cwd=cwd, env=env, input=text, capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
    return done.stdout


def shell(script: str, cwd: Path, env: dict[str, str]) -> str:
    shellcheck(script)
    return run("bash", "-eo", "pipefail", "-c", script, cwd=cwd, env=env)


def shellcheck(script: str) -> None:
    run("shellcheck", "--shell=bash", "-", text=script)


def load(path: str) -> list[Any]:
    return list(yaml.safe_load_all((CI / path).read_text()))


def commit(checkout: Path, env: dict[str, str]) -> None:
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.com")
    for arguments in [("init",), ("add", "."), ("commit", "-m", "Add files")]:
        run(*git, *arguments, cwd=checkout, env=env)


def check_commits(job: Callable[[Path, dict[str, str]], str]) -> None:
    """Runs a job for each of two commits. The second builds on the first, and a developer can fetch it."""
    checkout, developer = SCRATCH / "shop", machine("developer")
    shutil.copytree(ROOT / "fixtures/interop", checkout)
    for number in range(2):
        (checkout / f"added{number}.py").write_text("def added() -> None: ...\n")
        commit(checkout, developer)
        (checkout / "build.log").write_text(f"What job {number} leaves behind\n")
        report = f"SF:{checkout}/added{number}.py\nDA:1,1\nend_of_record\n"
        (SCRATCH / "lcov.info").write_text(report)
        log = job(checkout, machine(f"runner{number}"))
        assert ("(1 parsed)" in log) == (number == 1), log
        assert "1 matched, 0 stale" in log, log
        fetch = ("fetch", "--from", str(REGISTRY), "--commit", "HEAD", "--allowed-signers", str(SIGNERS))
        run(SNAPDEX, *fetch, cwd=checkout, env=developer)
        (checkout / "build.log").unlink()


def release_archive() -> Path:
    """An archive laid out as a release's is. A script stands in for the binary, which is slow to pack."""
    program = SCRATCH / "snapdex-linux-x86_64/snapdex"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\nexec {shlex.quote(str(SNAPDEX))} "$@"\n')
    program.chmod(0o755)
    return Path(shutil.make_archive(str(program.parent), "gztar", SCRATCH, program.parent.name))


def github() -> str:
    repository = SCRATCH / "linted"
    for source, target in [("action.yml", "actions/snapdex/action.yml"), ("workflow.yml", "workflows/snapdex.yml")]:
        (repository / ".github" / target).parent.mkdir(parents=True)
        shutil.copy(CI / "github" / source, repository / ".github" / target)
    shutil.copytree(ROOT / ".github/workflows", repository / ".github/workflows", dirs_exist_ok=True)
    run("git", "init", cwd=repository)
    run(CONDA / "actionlint", cwd=repository)
    run(LINTERS / "check-jsonschema", "--builtin-schema", "vendor.github-actions", CI / "github/action.yml")

    [action], [workflow] = load("github/action.yml"), load("github/workflow.yml")
    archive = release_archive()
    context = {
        "vars.SNAPDEX_ARCHIVE_URL": archive.as_uri(),
        "vars.SNAPDEX_ARCHIVE_SHA256": hashlib.sha256(archive.read_bytes()).hexdigest(),
        "vars.SNAPDEX_REGISTRY": str(REGISTRY),
        "vars.SNAPDEX_SIGNERS": SIGNERS.read_text(),
        "vars.SNAPDEX_COVERAGE": "../lcov.info",
        "secrets.SNAPDEX_SIGNING_KEY": KEY.read_text(),
        **dict.fromkeys(["vars.AWS_REGION", "secrets.AWS_ACCESS_KEY_ID", "secrets.AWS_SECRET_ACCESS_KEY"], ""),
        **{f"inputs.{name}": spec["default"] for name, spec in action["inputs"].items() if "default" in spec},
    }

    def expand(text: str) -> str:
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: context[match[1]], text)

    def run_steps(steps: list[Any], checkout: Path, env: dict[str, str]) -> str:
        log = ""
        for step in steps:
            step_env = env | {name: expand(value) for name, value in step.get("env", {}).items()}
            if "run" in step:
                step_env["PATH"] = os.pathsep.join([*Path(env["GITHUB_PATH"]).read_text().splitlines(), env["PATH"]])
                log += shell(step["run"], checkout / expand(step.get("working-directory", ".")), step_env)
            elif step["uses"].startswith("./"):
                context.update({f"inputs.{name}": expand(value) for name, value in step["with"].items()})
                log += run_steps(action["runs"]["steps"], checkout, step_env)
        return log

    def job(checkout: Path, env: dict[str, str]) -> str:
        context["runner.temp"], added_paths = env["HOME"], Path(env["HOME"], "paths")
        added_paths.touch()
        runner = {"PATH": os.environ["PATH"], "RUNNER_TEMP": env["HOME"], "GITHUB_PATH": str(added_paths)}
        return run_steps(workflow["jobs"]["snapshot"]["steps"], checkout, env | runner)

    check_commits(job)
    return "actionlint, the action's schema, and the steps on two commits"


def gitlab() -> str:
    template = "gitlab/snapdex.gitlab-ci.yml"
    run(LINTERS / "check-jsonschema", "--builtin-schema", "vendor.gitlab-ci", CI / template)
    script = "\n".join(load(template)[0]["snapdex"]["script"])
    variables = {
        "SNAPDEX_REGISTRY": str(REGISTRY),
        "SNAPDEX_KEY_FILE": str(KEY),
        "SNAPDEX_COVERAGE": "../lcov.info",
        "SNAPDEX_ALLOWED_SIGNERS": str(SIGNERS),
    }
    check_commits(lambda checkout, env: shell(script, checkout, env | variables | {"CI_PROJECT_DIR": str(checkout)}))
    return "GitLab's schema, and the script on two commits"


def pod(name: str) -> Any:  # noqa: ANN401
    return load(f"kubernetes/{name}.yaml")[0]["spec"]["template"]["spec"]


def containers() -> str:
    run(LINTERS / "hadolint", CI / "Containerfile")
    run(LINTERS / "kubernetes-validate", "--strict", *sorted((CI / "kubernetes").iterdir()))
    for spec in map(pod, ["index", "link", "serve"]):
        for container in spec.get("initContainers", []) + spec["containers"]:
            shellcheck(container["args"][0])
    return "hadolint, kubernetes-validate and shellcheck"


def kubernetes() -> str:
    settings, sources = load("kubernetes/settings.yaml")[0]["data"], SCRATCH / "sources"
    shards = load("kubernetes/index.yaml")[0]["spec"]["completions"]
    assert settings["SHARDS"] == str(shards)
    names = [f"shop{number}" for number in range(shards + 1)]
    for name in names:
        shutil.copytree(ROOT / "fixtures/interop", sources / name)
        commit(sources / name, machine(f"author-of-{name}"))
    entries = (f'[[repositories]]\nname = "{name}"\npath = "{name}"\n' for name in names)
    (sources / "snapdex.toml").write_text("".join(entries))
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]

    def environment(name: str) -> dict[str, str]:
        env = machine(name)
        paths = {
            "SNAPDEX_REGISTRY": REGISTRY,
            "SNAPDEX_ALLOWED_SIGNERS": SIGNERS,
            "SNAPDEX_HOME": Path(env["HOME"], "store"),
            "WORK": env["HOME"],
            "WORKSPACE": sources / "snapdex.toml",
        }
        local = {name: str(path) for name, path in paths.items()} | {
            "LISTEN": f"127.0.0.1:{port}",
            "SHARDS": str(shards),
        }
        assert local.keys() == settings.keys()
        return (
            env | local | {"SNAPDEX_SIGNING_KEY": KEY.read_text(), "SNAPDEX_HTTP_TOKEN": "a-token-for-this-test-alone"}
        )

    def command(container: dict[str, list[str]]) -> list[str]:
        return container["command"] + container["args"]

    # The second round builds on the first.
    for number in range(2 * shards):
        env = environment(f"index{number}") | {"JOB_COMPLETION_INDEX": str(number % shards)}
        # Git then acts as it does in a pod, whose user does not own the checkouts.
        run(*command(pod("index")["containers"][0]), env=env | {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"})
    run(*command(pod("link")["containers"][0]), env=environment("link"))
    env, [serve] = environment("replica"), pod("serve")["containers"]
    run(*command(pod("serve")["initContainers"][0]), env=env)
    manifest = json.loads(Path(env["WORK"], "snapshot/manifest.json").read_text())
    assert [repository["name"] for repository in manifest["repositories"]] == names
    assert all(repository.get("history") for repository in manifest["repositories"])
    with subprocess.Popen(command(serve), env=env, stdin=subprocess.DEVNULL) as server:
        try:
            for probe in ["livenessProbe", "readinessProbe"]:
                wait_for(server, port, serve[probe]["httpGet"]["path"])
        finally:
            server.kill()
    return f"{shards} shards indexed, linked, fetched and served"


def wait_for(server: subprocess.Popen[bytes], port: int, path: str) -> None:
    for _ in range(600):
        assert server.poll() is None, "the server has ended"
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        try:
            connection.request("GET", path)
            if connection.getresponse().status == 200:
                return
        except ConnectionError:
            pass
        finally:
            connection.close()
        time.sleep(0.1)
    raise AssertionError(f"{path} never answered 200")


print({"github": github, "gitlab": gitlab, "containers": containers, "kubernetes": kubernetes}[sys.argv[1]]())
