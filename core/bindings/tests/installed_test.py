"""Uses an install outside the checkout as games do. CHOQUE_BUILD_DIRECTORY names the build."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

SOURCE_DIRECTORY = Path(__file__).resolve().parents[3]
GAME_DIRECTORY = SOURCE_DIRECTORY / "core" / "bindings" / "examples" / "platformer"
TIMEOUT_SECONDS = 90


def read_snippets(page: str, language: str) -> list[str]:
    text = (SOURCE_DIRECTORY / page).read_text(encoding="utf-8")
    snippets = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    assert snippets, f"{page} has no {language} snippet"
    return snippets


class InstalledTest(unittest.TestCase):
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        directory = tempfile.TemporaryDirectory()
        cls.addClassCleanup(directory.cleanup)
        cls.prefix = Path(directory.name, "install")
        subprocess.run(["cmake", "--install", os.environ["CHOQUE_BUILD_DIRECTORY"], "--prefix",
                        cls.prefix], check=True, stdout=subprocess.DEVNULL)

    def setUp(self) -> None:
        self.directory = self.prefix.with_name(self._testMethodName)
        shutil.copytree(GAME_DIRECTORY, self.directory)
        self.environment = {**os.environ, "HOME": str(self.directory), "XDG_DATA_HOME": "",
                            "LD_LIBRARY_PATH": "", "SDL_VIDEODRIVER": "x11"}

    def find_installed(self, name: str) -> Path:
        [path] = self.prefix.rglob(name)
        return path

    def run_command(self, *arguments: str | Path) -> str:
        process = subprocess.run(arguments, cwd=self.directory, env=self.environment, text=True,
                                 capture_output=True, timeout=TIMEOUT_SECONDS)
        self.assertEqual(process.returncode, 0, process.stdout + process.stderr)
        return process.stdout

    def start_process(self, *arguments: str | Path) -> "subprocess.Popen[bytes]":
        """Its output goes to a file that is named after the program."""
        with open(self.directory / f"{Path(arguments[0]).name}.log", "w") as log:
            process = subprocess.Popen(arguments, cwd=self.directory, env=self.environment,
                                       stdout=log)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def wait_until(self, process: "subprocess.Popen[bytes]", condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            self.assertIsNone(process.poll(), f"{process.args!r} exited")
            self.assertLess(time.monotonic(), deadline, f"timeout of {process.args!r}")
            time.sleep(0.05)

    def check_recording(self) -> None:
        report = self.run_command(self.prefix / "bin" / "choque", "replay", "run.choque")
        self.assertRegex(report, r"Frames 1 to \d\d+ replay exactly")

    def play_platformer(self, *command: str) -> None:
        """Runs right until the game reports the first coin, and quits."""
        display_log = self.directory / "Xvfb.log"
        server = self.start_process("Xvfb", "-displayfd", "1", "-screen", "0", "960x544x24",
                                    "-nolisten", "tcp", "-noreset")
        self.wait_until(server, lambda: "\n" in display_log.read_text())
        self.environment["DISPLAY"] = ":" + display_log.read_text().strip()
        game = self.start_process(*command, "run.choque")
        game_log = self.directory / f"{Path(command[0]).name}.log"

        def press_right() -> bool:
            # A key that is pressed before the window has the focus is lost.
            self.run_command("xdotool", "keyup", "Right", "keydown", "Right", "sleep", "0.3")
            return "score 1" in game_log.read_text()

        self.wait_until(game, press_right)
        self.run_command("xdotool", "keyup", "Right", "key", "Escape")
        self.assertEqual(game.wait(TIMEOUT_SECONDS), 0)
        self.check_recording()

    def use_installed_python_package(self) -> None:
        self.environment["PYTHONPATH"] = str(self.find_installed("py.typed").parents[1])

    def test_library_exports_only_the_header(self) -> None:
        symbols = self.run_command("nm", "--dynamic", "--defined-only", "--just-symbols",
                                   self.find_installed("libchoque.so")).split()
        header = self.find_installed("choque.h").read_text()
        self.assertEqual(set(symbols), set(re.findall(r"\b(choque_\w+)\(", header)))

    def test_c_manual_with_pkg_config(self) -> None:
        self.environment["PKG_CONFIG_PATH"] = str(self.find_installed("choque.pc").parent)
        self.environment["LD_LIBRARY_PATH"] = str(self.find_installed("libchoque.so").parent)
        flags = self.run_command("pkg-config", "--cflags", "--libs", "choque").split()
        outputs = []
        for snippet in read_snippets("docs/c.md", "c"):
            (self.directory / "game.c").write_text(snippet)
            self.run_command("cc", "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
                             "game.c", *flags, "-o", "game")
            outputs.append(self.run_command("./game"))
        self.assertEqual(outputs, ["48 15 grounded\n", "touched a Coin\n"])
        self.check_recording()

    def test_c_manual_with_cmake(self) -> None:
        (self.directory / "game.c").write_text(read_snippets("docs/c.md", "c")[0])
        (self.directory / "CMakeLists.txt").write_text(read_snippets("docs/c.md", "cmake")[0])
        self.run_command("cmake", "-B", "build", "-G", "Ninja", f"-Dchoque_ROOT={self.prefix}",
                         "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON")
        self.run_command("cmake", "--build", "build")
        self.assertEqual(self.run_command("build/game"), "48 15 grounded\n")

    def test_lua_manual(self) -> None:
        self.environment["LUA_PATH"] = str(self.find_installed("choque.lua").with_name("?.lua"))
        (self.directory / "game.lua").write_text("".join(read_snippets("docs/lua.md", "lua")))
        self.assertEqual(self.run_command("luajit", "game.lua"), "48\t15\ttrue\ntouched a Coin\n")
        self.check_recording()

    def check_python_manual(self) -> None:
        (self.directory / "game.py").write_text("".join(read_snippets("docs/python.md", "python")))
        self.assertEqual(self.run_command(sys.executable, "game.py"),
                         "48.0 15.0 True\ntouched a Coin\n")
        self.check_recording()

    def test_python_manual(self) -> None:
        self.use_installed_python_package()
        self.check_python_manual()

    def test_pip_install(self) -> None:
        """setup.py reuses CHOQUE_BUILD_DIRECTORY, so this compiles nothing."""
        checkout = self.directory / "checkout"
        for name in ("core/bindings/python", "docs"):
            shutil.copytree(SOURCE_DIRECTORY / name, checkout / name)
        for name in ("setup.py", "pyproject.toml", "CMakeLists.txt"):
            shutil.copy(SOURCE_DIRECTORY / name, checkout)
        self.run_command(sys.executable, "-m", "pip", "install", "--no-index",
                         "--no-build-isolation", "--target", "packages", checkout)
        self.assertTrue((self.directory / "packages/choque/_native.pyi").exists())
        self.assertTrue((self.directory / "packages/choque/py.typed").exists())
        self.environment["PYTHONPATH"] = "packages"
        self.check_python_manual()

    def test_love_platformer(self) -> None:
        for name in ("choque.lua", "libchoque.so"):
            shutil.copy(self.find_installed(name), self.directory)
        game_directory = self.directory
        self.directory = game_directory / "elsewhere"  # The working directory must not matter.
        self.directory.mkdir()
        self.play_platformer("love", str(game_directory))

    def test_pygame_platformer(self) -> None:
        self.use_installed_python_package()
        self.play_platformer(sys.executable, "platformer.py")


if __name__ == "__main__":
    unittest.main()
