#include "host/toolchain/inquiry.h"

#include "host/process/process.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <string.h>

enum { MOST_SECONDS = 60, MOST_SHOWN_BYTES = 1000 };

void inquiry_answer(const inquiry *q, const char *name, const char *value) {
    if (value != NULL) {
        (void)fprintf(q->stream, "%s%c%s%c", name, '\0', value, '\0');
    }
}

void inquiry_answer_number(const inquiry *q, const char *name, int64_t value) {
    inquiry_answer(q, name, aiv_arena_printf(q->arena, "%" PRId64, value));
}

static void load_and_ask(FILE *stream, const void *argument) {
    inquiry q = *(const inquiry *)argument;
    q.stream = stream;
    void *library = dlopen(q.library, RTLD_NOW | RTLD_LOCAL);
    const void *symbol = library != NULL ? dlsym(library, AIV_HOST_BRIDGE_SYMBOL) : NULL;
    if (symbol == NULL) {
        inquiry_answer(&q, "unloadable", dlerror());
    } else {
        host_bridge_function *get_bridge = NULL;
        memcpy(&get_bridge, &symbol, sizeof get_bridge);
        q.bridge = get_bridge();
        q.bridge->prefer_folder(q.build->folder);
        q.ask(&q);
    }
    inquiry_answer(&q, "done", "");
}

bool inquiry_run(inquiry q, word_list *pairs, aiv_error *error) {
    const toolchain_build *build = q.build;
    aiv_text text;
    q.arena = build->arena;
    const process_result result = process_call(q.arena, load_and_ask, &q, MOST_SECONDS, &text);
    *pairs = list_of_parts(q.arena, text.bytes, text.size, '\0');
    if (result.failure != NULL || pairs_first(*pairs, "done") == NULL) {
        return aiv_fail(error, build->request.at,
                        "the host code of %s %s while it was loaded; look at its static objects "
                        "and its OpDef\n%.*s",
                        build->folder, result.failure != NULL ? result.failure : "exited",
                        MOST_SHOWN_BYTES, result.output);
    }
    const char *cause = pairs_first(*pairs, "unloadable");
    return cause == NULL || aiv_fail(error, build->request.at,
                                     "cannot load the host code of %s: %s", build->folder, cause);
}

const host_dtype *inquiry_dtype(const inquiry *q, int64_t code) {
    const host_dtype *dtype = NULL;
    for (size_t i = 0; (dtype = q->bridge->dtype_at(i)) != NULL && dtype->code != code;) {
        i++;
    }
    return dtype;
}
