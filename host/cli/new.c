/* aivsim new: a working kernel or operator folder with its cases, made from examples/template. */
#include "host/base/output.h"
#include "host/cli/command.h"
#include "host/cli/templates.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { LONGEST_NAME = 100 };

/* What replaces a template's placeholder. A list of these ends with a NULL placeholder. */
typedef struct spelling {
    const char *placeholder, *name;
} spelling;

/* The name goes into file names, C strings and YAML as it is. */
static bool check_name(const char *name, aiv_error *error) {
    bool is_plain = name[0] != '\0' && name[0] != '-' && strlen(name) <= LONGEST_NAME;
    for (const char *at = name; *at != '\0'; at++) {
        is_plain = is_plain && (isalnum((unsigned char)*at) || *at == '_' || *at == '-');
    }
    return is_plain || aiv_fail(error, CLI_NOWHERE,
                                "'%s' cannot name a kernel: use up to %d ASCII letters, digits, _ "
                                "and -, with no folder or extension",
                                name, LONGEST_NAME);
}

static bool check_absent(const char *path, aiv_error *error) {
    struct stat status;
    return lstat(path, &status) != 0 ||
           aiv_fail(error, aiv_whole_file(path),
                    "it exists already, so nothing was written; choose another name");
}

static const char *fill_in(aiv_arena *arena, const char *text, const spelling *spellings) {
    /* The earliest placeholder is always next, so a name that holds one is left alone. */
    const char *filled = "";
    for (;;) {
        const spelling *first = NULL;
        const char *start = text + strlen(text);
        for (const spelling *s = spellings; s->placeholder != NULL; s++) {
            const char *found = strstr(text, s->placeholder);
            if (found != NULL && found < start) {
                first = s;
                start = found;
            }
        }
        filled = aiv_arena_printf(arena, "%s%.*s%s", filled, (int)(start - text), text,
                                  first != NULL ? first->name : "");
        if (first == NULL) {
            return filled;
        }
        text = start + strlen(first->placeholder);
    }
}

static bool write_text(const char *path, const char *text, aiv_error *error) {
    aiv_output output;
    if (!aiv_output_open(&output, path, error)) {
        return false;
    }
    (void)fputs(text, output.stream);
    return aiv_output_commit(&output, error);
}

static bool create_c_kernel(aiv_arena *arena, const char *name, aiv_error *error) {
    const spelling spellings[] = {{"my_kernel", name}, {NULL, NULL}};
    const char *source = aiv_arena_printf(arena, "%s.c", name);
    const char *cases = aiv_arena_printf(arena, "%s.yaml", name);
    if (!check_absent(source, error) || !check_absent(cases, error) ||
        !write_text(source, fill_in(arena, template_kernel, spellings), error)) {
        return false;
    }
    if (!write_text(cases, fill_in(arena, template_cases, spellings), error)) {
        (void)remove(source);
        return false;
    }
    (void)printf("Wrote %s and %s. Run them with:\n  aivsim run %s\n", source, cases, cases);
    return true;
}

typedef struct operator_names {
    char type[LONGEST_NAME + sizeof "Custom"];
    char entry[2 * (LONGEST_NAME + sizeof "Custom")], guard[2 * (LONGEST_NAME + sizeof "Custom")];
} operator_names;

/* row_norm and RowNorm both give RowNormCustom. The suffix is the vendor's habit, and it keeps
 * names such as `div` and `int` apart from those of C++. */
static operator_names names_for(const char *name) {
    operator_names names = {0};
    char *type = names.type;
    int previous = '_';
    for (const unsigned char *at = (const unsigned char *)name; *at != '\0'; previous = *at++) {
        const bool starts_word = !isalnum(previous) || (isupper(*at) && !isupper(previous));
        if (isalnum(*at)) {
            *type++ = (char)(starts_word ? toupper(*at) : tolower(*at));
        }
    }
    const size_t suffix = strlen("Custom");
    if (strlen(names.type) <= suffix || strcmp(type - suffix, "Custom") != 0) {
        memcpy(type, "Custom", suffix + 1);
    }
    size_t used = 0;
    for (const unsigned char *at = (const unsigned char *)names.type; *at != '\0'; at++, used++) {
        if (used > 0 && isupper(*at)) {
            names.entry[used] = names.guard[used] = '_';
            used++;
        }
        names.entry[used] = (char)tolower(*at);
        names.guard[used] = (char)toupper(*at);
    }
    return names;
}

/* The file's path within the style's folder, or NULL if it belongs to another style. */
static const char *path_in_style(const embedded_file *file, const char *style) {
    const size_t length = strcspn(file->path, "/");
    return length == strlen(style) && strncmp(file->path, style, length) == 0
               ? file->path + length + 1
               : NULL;
}

/* A style has the files of "memory" that it does not have itself. */
static const char *path_for_style(const embedded_file *file, const char *style) {
    const char *shared = path_in_style(file, "memory");
    for (const embedded_file *own = template_files; shared != NULL && own->path != NULL; own++) {
        const char *path = path_in_style(own, style);
        shared = path != NULL && strcmp(path, shared) == 0 ? NULL : shared;
    }
    return shared != NULL ? shared : path_in_style(file, style);
}

static bool check_style(const char *style, aiv_error *error) {
    for (const embedded_file *file = template_files; file->path != NULL; file++) {
        if (path_in_style(file, style) != NULL) {
            return true;
        }
    }
    return aiv_fail(error, CLI_NOWHERE, "--style needs memory, reg or simt, not '%s'", style);
}

static bool create_operator(aiv_arena *arena, const char *name, const char *style,
                            aiv_error *error) {
    if (!isalpha((unsigned char)name[0])) {
        return aiv_fail(error, CLI_NOWHERE, "'%s' cannot name an operator: start with a letter",
                        name);
    }
    if (!check_style(style, error) || !check_absent(name, error)) {
        return false;
    }
    if (mkdir(name, 0777) != 0) {
        return aiv_fail(error, aiv_whole_file(name), "cannot create it: %s", strerror(errno));
    }
    const operator_names names = names_for(name);
    const spelling spellings[] = {{"MyOperator", names.type},
                                  {"my_operator", names.entry},
                                  {"MY_OPERATOR", names.guard},
                                  {NULL, NULL}};
    for (const embedded_file *file = template_files; file->path != NULL; file++) {
        const char *within = path_for_style(file, style);
        if (within == NULL) {
            continue;
        }
        const char *path =
            aiv_arena_printf(arena, "%s/%s", name, fill_in(arena, within, spellings));
        const char *folder =
            aiv_arena_printf(arena, "%.*s", (int)(strrchr(path, '/') - path), path);
        if (!aiv_make_folders(folder, error) ||
            !write_text(path, fill_in(arena, file->text, spellings), error)) {
            return false;
        }
        (void)printf("Wrote %s\n", path);
    }
    (void)printf("Run the operator %s, and ask which precision it needs, with:\n"
                 "  aivsim run %s\n  aivsim advise %s\n",
                 names.type, name, name);
    return true;
}

static cli_exit create(const cli_args *args) {
    const char *name = args->operands.items[0];
    const char *style = cli_value(args, "--style");
    aiv_error error;
    bool is_done = check_name(name, &error);
    if (is_done && cli_value(args, "--ascendc") != NULL) {
        is_done = create_operator(args->arena, name, style != NULL ? style : "memory", &error);
    } else if (is_done) {
        is_done = style == NULL ? create_c_kernel(args->arena, name, &error)
                                : aiv_fail(&error, CLI_NOWHERE, "--style needs --ascendc");
    }
    return is_done ? CLI_PASSED : cli_refuse(&error);
}

static const cli_option options[] = {
    {"--ascendc", NULL, "Write an Ascend C operator folder, in place of a C kernel"},
    {"--style", "NAME", "With --ascendc, the API that the kernel uses (default: memory)"},
    {NULL, NULL, NULL}};

const cli_command cli_new = {.name = "new",
                             .operands = "NAME",
                             .least_operands = 1,
                             .most_operands = 1,
                             .summary = "Write a working kernel and case file to start from",
                             .groups = {options},
                             .run = create};
