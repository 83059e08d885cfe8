#include "host/process/host_line.h"

#include "vector_isa/source/symbols.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>

enum { MOST_FRAMES = 64 };

typedef struct search {
    aiv_symbols symbols;
    const void *program;  /* its base address */
    bool is_past_handler; /* whose frames would cost the line tables of the C library */
    int depth;
    char *text;
    size_t size;
} search;

static const void *base_of(const void *address) {
    Dl_info info;
    return dladdr(address, &info) != 0 ? info.dli_fbase : NULL;
}

static _Unwind_Reason_Code visit(struct _Unwind_Context *context, void *argument) {
    search *s = argument;
    int was_interrupted = 0; /* so the address is the instruction's own, not the next one's */
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the unwinder gives addresses as integers. */
    const char *address = (const char *)_Unwind_GetIPInfo(context, &was_interrupted);
    aiv_frames frames = {0};
    s->is_past_handler = s->is_past_handler || was_interrupted != 0;
    if (s->is_past_handler && address != NULL && base_of(address) != s->program) {
        aiv_symbols_add_frames(&s->symbols, address + was_interrupted, &frames);
    }
    for (size_t i = 0; i < frames.count && s->text[0] == '\0'; i++) {
        const aiv_source_line *at = &frames.items[i].at;
        /* Our runtime is linked into the user's library. A system library may have line tables
         * too, but its sources are not here. */
        if (strstr(at->file, "/tiling/ascendc/") == NULL && access(at->file, F_OK) == 0) {
            (void)snprintf(s->text, s->size, "%s:%d", at->file, at->line);
        }
    }
    aiv_frames_free(&frames);
    return s->text[0] != '\0' || ++s->depth == MOST_FRAMES ? _URC_END_OF_STACK : _URC_NO_REASON;
}

void host_line_find(char *text, size_t size) {
    static const char in_program;
    search s = {.program = base_of(&in_program), .text = text, .size = size};
    text[0] = '\0';
    (void)_Unwind_Backtrace(visit, &s);
    aiv_symbols_close(&s.symbols);
}
