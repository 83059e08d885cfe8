/* Writes findings as a case file for `aivsim run`. */
#include "host/base/output.h"
#include "host/base/path.h"
#include "host/hunt/hunt.h"
#include "host/hunt/tree.h"
#include "host/yaml/writer.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

static const char FIRST_LINE[] =
    "# Saved by `aivsim hunt`, which may replace this file. To keep it, remove this line.\n";

bool hunt_may_save(const char *path, aiv_error *error) {
    struct stat status;
    char line[sizeof FIRST_LINE] = "";
    if (aiv_path_has_extension(path, ".csv") || aiv_path_has_extension(path, ".tsv")) {
        return aiv_fail(error, aiv_whole_file(path), "--save writes YAML; end the name with .yaml");
    }
    const bool has_text = stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
    FILE *file = has_text ? fopen(path, "re") : NULL;
    const bool is_ours = file != NULL && fgets(line, sizeof line, file) != NULL &&
                         strncmp(line, FIRST_LINE, strlen(FIRST_LINE) - 1) == 0;
    if (file != NULL) {
        (void)fclose(file);
    }
    if (has_text && !is_ours) {
        return aiv_fail(error, aiv_whole_file(path),
                        "--save would overwrite this file, which no hunt has written");
    }
    aiv_output output;
    const bool can_write =
        (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)) ||
        (aiv_output_open(&output, path, error) && (aiv_output_abandon(&output), true));
    return can_write;
}

/* The member of a list is among empty entries for the others. */
static aiv_node *expect_of(aiv_arena *arena, const hunt_finding *finding, const aiv_node *entry) {
    const char *name = finding->expected_name;
    const size_t length = strcspn(name, "[");
    aiv_node *members = aiv_node_list(arena, entry->at, finding->result->outputs.count);
    AIV_EACH(const result_output, output, finding->result->outputs) {
        if (strncmp(output->name, name, length + 1) == 0) {
            aiv_node_append(members, strcmp(output->name, name) == 0
                                         ? entry
                                         : aiv_node_map(arena, entry->at, 0));
        }
    }
    aiv_node *expect = aiv_node_map(arena, entry->at, 1);
    aiv_node_set(arena, expect, aiv_arena_copy(arena, name, length),
                 name[length] == '[' ? members : entry);
    return expect;
}

/* The outputs that only `expect` gave a shape or a dtype must keep them. */
static void add_expected(aiv_arena *arena, const hunt_finding *finding, const char *file,
                         aiv_node *tree) {
    aiv_node *entry = aiv_node_map(arena, tree->at, 0);
    tree_set(arena, entry, "file", tree_word(arena, file));
    tree_set(arena, entry, "dtype", tree_word(arena, aiv_dtype_name(finding->expected.dtype)));
    tree_set(arena, entry, "rtol",
             tree_word(arena, aiv_arena_printf(arena, "%.17g", finding->rtol)));
    tree_set(arena, entry, "atol",
             tree_word(arena, aiv_arena_printf(arena, "%.17g", finding->atol)));
    aiv_node *expect = expect_of(arena, finding, entry);
    aiv_node *written = tree_get(tree, "expect");
    if (aiv_node_is(written, AIV_NODE_MAP)) {
        tree_set(arena, written, expect->keys[0]->text, expect->items[0]);
    } else {
        tree_set(arena, tree, "expect", expect);
    }
}

static const char *file_name_for(aiv_arena *arena, const char *path, const char *name) {
    char *plain = aiv_arena_printf(arena, "%s", name);
    for (char *at = plain; *at != '\0'; at++) {
        *at = isalnum((unsigned char)*at) ? *at : '_';
    }
    return aiv_arena_printf(arena, "%s.%s.npy", aiv_path_stem(arena, path), plain);
}

static bool write_case(aiv_arena *arena, const hunt_finding *finding, const char *path,
                       FILE *stream, aiv_error *error) {
    aiv_node *rest = tree_copy(arena, finding->tree);
    tree_move_paths(arena, rest, path, true);
    if (finding->expected_name != NULL) {
        const char *file = file_name_for(arena, path, finding->result->name);
        if (!aiv_tensor_file_write(aiv_path_beside(arena, path, file), &finding->expected, error)) {
            return false;
        }
        add_expected(arena, finding, file, rest);
        (void)fputs("# The expected values are what another plan gave.\n", stream);
    }
    aiv_node *tree = aiv_node_map(arena, rest->at, rest->count + 1);
    aiv_node_set(arena, tree, "name", tree_word(arena, finding->result->name));
    for (size_t i = 0; i < rest->count; i++) {
        aiv_node_put(tree, rest->keys[i], rest->items[i]);
    }
    return aiv_yaml_write_item(stream, tree) || ferror(stream) ||
           aiv_fail(error, aiv_whole_file(path), "a case has text that is not UTF-8");
}

bool hunt_save(const hunt_reports *reports, const char *path, aiv_error *error) {
    aiv_arena arena = {0};
    aiv_output output;
    if (!aiv_output_open(&output, path, error)) {
        return false;
    }
    bool written = true;
    (void)fprintf(output.stream, "%sformat: 1\ncases:\n", FIRST_LINE);
    AIV_EACH(const hunt_report, report, *reports) {
        AIV_EACH(const hunt_finding, finding, report->findings) {
            written = written && write_case(&arena, finding, path, output.stream, error);
        }
    }
    written = written && aiv_output_commit(&output, error);
    aiv_output_abandon(&output);
    aiv_arena_clear(&arena);
    return written;
}
