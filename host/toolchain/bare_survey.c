#include "host/toolchain/bare_survey.h"

#include "host/toolchain/launches.h"
#include "host/toolchain/survey.h"

#include <stdlib.h>
#include <string.h>

static const char marks[] = "#undef __global__\n"
                            "#define __global__ __aivsim_kernel__\n"
                            "#undef __aicore__\n"
                            "#define __aicore__ __aivsim_core__\n"
                            "#undef __vector__\n"
                            "#define __vector__ __aivsim_core__\n"
                            "#undef __mix__\n"
                            "#define __mix__(cubes, vectors) __aivsim_cores__(vectors)\n"
                            "#undef __cube__\n"
                            "#define __cube__ __aivsim_cores__(0)\n"
                            "#undef KERNEL_TASK_TYPE_DEFAULT\n"
                            "#define KERNEL_TASK_TYPE_DEFAULT(type) __aivsim_type__(type)\n";

/* The brace that closes the one at `open`, or the end of the text. */
static const char *closing_brace(const char *open) {
    const char *at = open + 1;
    for (size_t depth = 1; *at != '\0'; at++) {
        depth += *at == '{';
        if (*at == '}' && --depth == 0) {
            break;
        }
    }
    return at;
}

static int32_t cores_per_block(aiv_arena *arena, const char *head, const char *body) {
    const word_list cores = scan_calls(arena, head, "__aivsim_cores__");
    const word_list types = scan_calls(arena, body, "__aivsim_type__");
    return cores.count > 0 ? (int32_t)strtol(cores.items[0], NULL, 10)
                           : launches_cores_of_type(types.count > 0 ? types.items[0] : "");
}

static bare_kernel kernel_of(aiv_arena *arena, const char *name, const char *head,
                             const char *body) {
    return (bare_kernel){.name = name,
                         .is_template = scan_find_word(head, head, "template") != NULL,
                         .is_simt = strstr(head, "__aivsim_core") == NULL,
                         .has_bound = scan_find_word(body, body, "hold_to_bound") != NULL,
                         .cores_per_block = cores_per_block(arena, head, body)};
}

/* `scope` with the namespace that `head` opens, or NULL if it opens none. */
static const char *inner_scope(aiv_arena *arena, const char *scope, const char *head) {
    const char *word = scan_find_word(head, head, "namespace");
    if (word == NULL) {
        return strchr(head, '(') == NULL && scan_find_word(head, head, "extern") != NULL ? scope
                                                                                         : NULL;
    }
    const char *name = scan_skip_spaces(word + strlen("namespace"));
    int length = 0;
    while (scan_is_word_character(name[length]) || name[length] == ':') {
        length++;
    }
    return length > 0 ? aiv_arena_printf(arena, "%s%.*s::", scope, length, name) : scope;
}

/* Goes through the declarations from `at` to `end`. */
static void add_kernels(aiv_arena *arena, const char *at, const char *end, const char *scope,
                        bare_kernels *kernels) {
    for (const char *stop; at < end && (stop = strpbrk(at, ";{")) != NULL && stop < end;) {
        const char *close = *stop == '{' ? closing_brace(stop) : stop;
        const char *head = *stop == '{' ? aiv_arena_copy(arena, at, (size_t)(stop - at)) : "";
        const char *inner = inner_scope(arena, scope, head);
        if (scan_find_word(head, head, "__aivsim_kernel__") != NULL) {
            const char *name = scan_function_name(arena, head);
            const char *body = aiv_arena_copy(arena, stop, (size_t)(close - stop));
            if (name[0] != '\0') { /* a specialisation has none */
                ARRAY_ADD(
                    arena, kernels,
                    kernel_of(arena, aiv_arena_printf(arena, "%s%s", scope, name), head, body));
            }
        } else if (inner != NULL && !text_starts_with(inner, "std::")) {
            add_kernels(arena, stop + 1, close, inner, kernels);
        }
        at = close + 1;
    }
}

bool bare_survey(toolchain_build *build, object_job job, bare_kernels *kernels, aiv_error *error) {
    aiv_arena *arena = build->arena;
    const source_file *source = job.unit.files.items[0];
    job.wrapper = aiv_arena_printf(arena, "%s#include \"%s\"\n", marks, source->copy_name);
    const char *text = objects_preprocess(build, COMPILE_KERNEL, &job, error);
    if (text == NULL) {
        return false;
    }
    text = survey_without_line_markers(arena, text);
    const char *code = scan_source(arena, text, strlen(text)).code;
    *kernels = (bare_kernels){0};
    add_kernels(arena, code, code + strlen(code), "", kernels);
    return kernels->count > 0 ||
           aiv_fail(error, aiv_whole_file(source->path), "it defines no __global__ function for %s",
                    build->chip->name);
}
