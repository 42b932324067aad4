"""Builds the Python package for pip, through CMake.

CHOQUE_BUILD_DIRECTORY may name a build of `./run bindings` for the same Python, to reuse it.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pybind11
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE_DIRECTORY = Path(__file__).resolve().parent


def read_version() -> str:
    text = (SOURCE_DIRECTORY / "CMakeLists.txt").read_text(encoding="utf-8")
    return str(re.findall(r"project\(choque VERSION (\S+)", text)[0])


class CMakeBuild(build_ext):
    def build_extension(self, extension: Extension) -> None:
        reused_directory = os.environ.get("CHOQUE_BUILD_DIRECTORY")
        build_directory = Path(reused_directory or self.build_temp)
        if not reused_directory:
            subprocess.run([
                "cmake", "--fresh", "-S", SOURCE_DIRECTORY, "-B", build_directory,
                "-DCMAKE_BUILD_TYPE=Release", "-DCHOQUE_APP=OFF", "-DCHOQUE_INSTALL=OFF",
                "-DCHOQUE_PYTHON=ON", "-DCHOQUE_PCH=ON", f"-DPython_EXECUTABLE={sys.executable}",
                f"-Dpybind11_DIR={pybind11.get_cmake_dir()}"], check=True)
        job_count = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
        subprocess.run(["cmake", "--build", build_directory, "--target", "choque_python",
                        "--parallel", job_count], check=True)
        destination = Path(self.get_ext_fullpath(extension.name))
        destination.parent.mkdir(parents=True, exist_ok=True)
        self.copy_file(str(build_directory / "bindings" / "choque" / destination.name),
                       str(destination))


setup(
    version=read_version(),
    ext_modules=[Extension("choque._native", sources=[])],
    cmdclass={"build_ext": CMakeBuild},
    options={"build": {"build_base": "build-pip"}},  # ./run owns the default, build/.
)
