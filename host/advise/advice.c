#include "host/advise/advice.h"

const advice_outcome *advice_next_cheaper(const advice_site *site) {
    for (size_t i = 1; i < site->modes.count; i++) {
        const advice_outcome *cheaper = &site->modes.items[i - 1];
        if (site->modes.items[i].algo == site->info.algo && cheaper->failure != NULL) {
            return cheaper;
        }
    }
    return NULL;
}

const char *advice_element_name(aiv_arena *arena, const char *output, const aiv_tensor *tensor,
                                int64_t index) {
    const aiv_tensor position = result_position(tensor, index);
    return aiv_arena_printf(arena, "%s%s", output,
                            tensor->rank > 0 ? aiv_shape_of(&position).text : "");
}
