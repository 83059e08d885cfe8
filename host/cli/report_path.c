#include "host/cli/report_path.h"

#include "host/base/path.h"

#include <limits.h>
#include <stdlib.h>

/* By the name, since which headers a kernel includes is not known before it is compiled, and since
 * `--json *.yaml` or `--json *.h`, with the report's name forgotten, must not cost the first file.
 */
static bool is_named_as_an_input(const char *path) {
    static const char *const extensions[] = {
        ".yaml", ".yml", ".csv", ".tsv",   ".c",   ".cc",  ".cpp", ".cxx",          ".asc",
        ".cce",  ".h",   ".hh",  ".hpp",   ".hxx", ".inc", ".inl", ".ipp",          ".tpp",
        ".def",  ".py",  ".sh",  ".cmake", ".o",   ".a",   ".so",  "CMakeLists.txt"};
    for (size_t i = 0; i < sizeof extensions / sizeof extensions[0]; i++) {
        if (aiv_path_has_extension(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

bool cli_refuse_overwrite(const char *option, const char *path, aiv_error *error) {
    return aiv_fail(error, aiv_whole_file(path),
                    "--%s would overwrite this file, which is an input", option);
}

bool cli_check_report_path(const char *option, const char *path, aiv_error *error) {
    char target[PATH_MAX];
    const bool is_input = realpath(path, target) != NULL &&
                          (is_named_as_an_input(path) || is_named_as_an_input(target));
    return !is_input || cli_refuse_overwrite(option, path, error);
}
