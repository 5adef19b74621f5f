"""Stages each project in an empty folder, beside its driver, as a Program for the runner."""

import shutil
from pathlib import Path

from harness.program import Program

HERE = Path(__file__).resolve().parent
ENOUGH = Path("/usr/share/doc/zlib1g-dev/examples/enough.c")
STB = Path("/usr/include/stb")
GNULIB = Path("/usr/share/gnulib/lib")
DUKTAPE = Path("/usr/share/duktape")
FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")

# What a header needs before it, besides its *_IMPLEMENTATION macro.
STB_SETTINGS = {
    "stb_textedit": None,  # a template for the user's own string type; it has no recursion
    "stb_tilemap_editor": "#define STBTE_DRAW_RECT(...)\n#define STBTE_DRAW_TILE(...)\n",
    "stb_voxel_render": "#define STBVOX_CONFIG_MODE 0\n",
}


def stage(folder, driver, *files):
    shutil.copy(HERE / "drivers" / f"{driver}.c", folder / "main.c")
    for file in files:
        shutil.copy(file, folder)


def enough(folder):
    return Program("enough", Path(shutil.copy(ENOUGH, folder)), arguments=["120", "8", "13"])


def stb_names():
    return [path.stem for path in sorted(STB.glob("*.h")) if STB_SETTINGS.get(path.stem, "") is not None]


def stb(folder, name):
    """A header with no recursion has no driver: it must only come through and still compile."""
    if (HERE / "drivers" / f"{name}.c").exists():
        stage(folder, name, STB / f"{name}.h")
    else:
        shutil.copy(STB / f"{name}.h", folder)
        (folder / "main.c").write_text(
            f"#include <stdio.h>\n#include <string.h>\n{STB_SETTINGS.get(name, '')}"
            f'#define {name.upper()}_IMPLEMENTATION\n#include "{name}.h"\nint main(void) {{}}\n')
    return Program(name, folder, std="gnu11", arguments=[str(FONT)])


def regex(folder):
    helpers = [GNULIB / "malloc" / f"dynarray_{name}.c"
               for name in ("at_failure", "emplace_enlarge", "finalize", "resize")]
    parts = "regex.c regex.h regex_internal.c regex_internal.h regcomp.c regexec.c".split()
    stage(folder, "regex", HERE / "drivers" / "config.h", *helpers, *(GNULIB / part for part in parts))
    # gnulib's build derives these two headers; on glibc the plain ones do.
    (folder / "malloc").mkdir()
    (folder / "malloc" / "dynarray.gl.h").write_text("#include <malloc/dynarray.h>\n")
    (folder / "malloc" / "dynarray-skeleton.gl.h").write_text("#include <malloc/dynarray-skeleton.c>\n")
    return Program("regex", folder, ["main.c", "regex.c", *(path.name for path in helpers)],
                   std="gnu11", flags=["-I.", "-idirafter", str(GNULIB)], deep=[["200000"]])


def duktape(folder):
    stage(folder, "duktape", *DUKTAPE.glob("duk*.[ch]"))
    return Program("duktape", folder, std="gnu11", may_refuse=True,
                   arguments=[str(path) for path in sorted((HERE / "scripts").glob("*.js"))])
