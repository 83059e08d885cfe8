"""The packages, and projects that use aivsim without its checkout."""

import os
import re
import subprocess
import tarfile

import pytest
from conftest import BUILD, ROOT, Program

# Programs of our own could not link a library that needs the sanitizers' runtime.
pytestmark = pytest.mark.skipif(
    "AIVSIM_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text(), reason="a sanitized build"
)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    run("cpack", "-B", folder, cwd=BUILD)
    return folder


@pytest.fixture(scope="module")
def prefix(packages):
    """The .deb, unpacked somewhere that it was not built for."""
    run("dpkg-deb", "--extract", next(packages.glob("*.deb")), packages / "moved here")
    return packages / "moved here/usr"


def test_the_deb_names_its_libraries(packages):
    depends = run("dpkg-deb", "--field", next(packages.glob("*.deb")), "Depends")
    assert all(name in depends for name in ["libyaml", "libjansson", "libcsv"])


def test_the_deb_recommends_what_compiles_an_operator(packages):
    recommends = run("dpkg-deb", "--field", next(packages.glob("*.deb")), "Recommends")
    assert all(name in recommends for name in ["g++", "binutils", "nlohmann-json3-dev"])


def test_the_tarball_has_the_same_files(packages, prefix):
    with tarfile.open(next(packages.glob("*.tar.gz"))) as archive:
        packed = {member.name.split("/", 1)[1] for member in archive if not member.isdir()}
    assert packed == {
        str(path.relative_to(prefix)) for path in prefix.rglob("*") if not path.is_dir()
    }


def test_the_installed_program_runs_a_new_kernel(prefix, tmp_path):
    installed = Program(prefix / "bin/aivsim", tmp_path)
    assert str(ROOT).encode() not in installed.path.read_bytes()
    assert installed("new", "x").code == 0
    assert installed("run", ".").code == 0


def test_the_installed_program_runs_and_advises_on_an_ascend_c_folder(prefix, tmp_path):
    """The demo compiles examples/gather_stats with the moved copy's headers and archive."""
    text = run(prefix / "share/aivsim/examples/demo/run.sh", prefix / "bin/aivsim", cwd=tmp_path)
    assert re.search(r"verdict +failed +passed", text)
    assert re.search(r"DivideTerms +PRECISION_1ULP_FTZ_FALSE", text)


@pytest.mark.parametrize("compiler", [["cc", "-std=c11"], ["c++", "-std=c++11", "-x", "c++"]])
def test_pkg_config_builds_c_and_cpp(prefix, tmp_path, compiler):
    (tmp_path / "usr").symlink_to(prefix)
    pc = next((tmp_path / "usr").glob("lib*/**/aivsim.pc"))
    flags = run(
        "pkg-config",
        "--cflags",
        "--libs",
        "aivsim",
        env={**os.environ, "PKG_CONFIG_PATH": str(pc.parent)},
    ).split()
    strict = ["-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror"]
    run(*compiler, *strict, ROOT / "examples/out_of_tree/quotients.c", *flags, "-o", tmp_path / "a")
    assert "differ" in run(tmp_path / "a", env={"LD_LIBRARY_PATH": str(pc.parent.parent)})


def test_the_library_exports_the_public_interface_alone(prefix):
    headers = "".join(path.read_text() for path in (prefix / "include").rglob("*.h"))
    symbols = run(
        "nm", "-D", "--defined-only", "--format=just-symbols", next(prefix.rglob("libaivsim.so"))
    ).split()
    assert len(symbols) > 100
    assert [symbol for symbol in symbols if symbol not in headers] == []


def build_and_test(source, folder, *options):
    run("cmake", "-S", source, "-B", folder, *options)
    run("cmake", "--build", folder, "--parallel", str(os.cpu_count()))
    report = run("ctest", cwd=folder)
    assert "aivsim.cases.yaml" in report and "0 tests failed out of 2" in report


def test_find_package(prefix, tmp_path):
    build_and_test(
        prefix / "share/aivsim/examples/out_of_tree", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}"
    )


@pytest.mark.skipif(
    not (ROOT / ".git").exists() or not os.environ.get("AIVSIM_SLOW_TESTS"),
    reason="builds all of aivsim again from git; set AIVSIM_SLOW_TESTS=1",
)
def test_fetch_content(tmp_path):
    commit = run("git", "rev-parse", "HEAD", cwd=ROOT).strip()
    build_and_test(
        ROOT / "examples/out_of_tree",
        tmp_path,
        f"-DAIVSIM_GIT_URL={ROOT.as_uri()}",
        f"-DAIVSIM_GIT_TAG={commit}",
    )
