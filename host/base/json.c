#include "host/base/json.h"

#include "host/base/text.h"

#include <math.h>

json_t *aiv_json_real(double value) {
    if (isnan(value)) {
        return aiv_json_text("nan");
    }
    return isinf(value) ? aiv_json_text(value > 0 ? "inf" : "-inf")
                        : aiv_allocated(json_real(value));
}

json_t *aiv_json_text(const char *text) {
    aiv_arena arena = {0};
    json_t *string = json_string(aiv_is_utf8(text) ? text : aiv_as_utf8(&arena, text));
    aiv_arena_clear(&arena);
    return aiv_allocated(string);
}

const char *aiv_json_quoted(aiv_arena *arena, const char *text) {
    json_t *string = aiv_json_text(text);
    const size_t size = json_dumpb(string, NULL, 0, JSON_ENCODE_ANY);
    char *quoted = AIV_NEW(arena, char, size + 1);
    (void)json_dumpb(string, quoted, size, JSON_ENCODE_ANY);
    json_decref(string);
    return quoted;
}
