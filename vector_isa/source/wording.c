#include "vector_isa/source/wording.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* What the rule in camel_case would get wrong. A longer phrase comes before its own start. */
static const struct {
    const char *c, *ascend_c;
} phrases[] = {
    {"reinterpret with aiv_local_as or aiv_global_as", "reinterpret with ReinterpretCast"},
    {"aiv_local_as(offsets, AIV_UINT32)", "ReinterpretCast<uint32_t>()"},
    {"aiv_local_at", "an index, as in tensor[offset]"},
    {"aiv_init_buffer, aiv_alloc_tensor or aiv_deque", "TBuf::Get, AllocTensor or DeQue"},
    {"aiv_init_queue", "InitBuffer"},
    {"aiv_pipe_reset", "TPipe::Reset"},
    {"aiv_enque", "EnQue"},
    {"aiv_deque", "DeQue"},
    {"aiv_alloc_event_id", "AllocEventID"},
    {"aiv_release_event_id", "ReleaseEventID"},
    {"aiv_data_copy_pad_ext", "DataCopyPad"},
    {"aiv_select_scalar", "Select with a scalar"},
    {"aiv_get_arch", "__NPU_ARCH__"},
    {"an aiv_event, such as AIV_MTE2_V", "a HardEvent, such as HardEvent::MTE2_V"},
    {"AIV_MTE3_S", "HardEvent::MTE3_S"},
    {"aiv_limits.ub_bytes_with_select", "the UB size less 8 KiB"},
    {"raise base.workspace_bytes in the plan", "raise GetWorkspaceSizes(1)[0] in the tiling"},
    {"set base.cores in the plan", "call SetBlockDim in the tiling"},
    {"declare the output as zeroed", "give the output an InitValue in its OpDef"},
    {"declare an output with this input as its alias",
     "declare an output with this input's name in the OpDef"},
};

static size_t name_length(const char *text) {
    return strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
}

/* aiv_data_copy_pad becomes DataCopyPad, and block_len becomes blockLen. */
static size_t camel_case(const char *name, size_t length, char *to) {
    size_t count = 0;
    for (size_t i = strncmp(name, "aiv_", 4) == 0 ? 3 : 0; i < length; i++) {
        const bool starts_word = name[i] == '_' && i + 1 < length;
        to[count++] = (char)(starts_word ? toupper((unsigned char)name[++i]) : name[i]);
    }
    return count;
}

void aiv_reword(aiv_language language, const char *text, char *reworded, size_t size) {
    enum { LONGEST_PHRASE = 64, COUNT = sizeof phrases / sizeof *phrases };
    size_t used = 0;
    while (language == AIV_ASCEND_C && *text != '\0' &&
           used + LONGEST_PHRASE + name_length(text) < size) {
        size_t i = 0;
        while (i < COUNT && strncmp(text, phrases[i].c, strlen(phrases[i].c)) != 0) {
            i++;
        }
        const size_t length = i < COUNT ? strlen(phrases[i].c) : name_length(text);
        if (i < COUNT) {
            used += (size_t)snprintf(reworded + used, size - used, "%s", phrases[i].ascend_c);
        } else if (length > 0 && islower((unsigned char)*text)) {
            used += camel_case(text, length, reworded + used);
        } else {
            reworded[used++] = *text++;
            continue;
        }
        text += length;
    }
    (void)snprintf(reworded + used, size - used, "%s", text);
}
