#include "host/report/repeats.h"

#include "host/report/escape.h"
#include "host/result/trouble.h"

#include <string.h>

const char *repeats_add(repeats *all, const case_result *result) {
    aiv_arena scratch = {0};
    const char *text = trouble_key(&scratch, result);
    const char *key = hash_of_bytes(&scratch, text, strlen(text));
    repeat_group *group = map_get(&all->by_key, key);
    if (group != NULL) {
        group->more++;
    } else {
        group = AIV_NEW(&all->arena, repeat_group, 1);
        group->first = aiv_arena_printf(&all->arena, "%s", result->name);
        group->summary = trouble_summary(&all->arena, result);
        map_put(&all->arena, &all->by_key, aiv_arena_printf(&all->arena, "%s", key), group);
        *AIV_LIST_ADD(&all->arena, all->groups) = group;
    }
    aiv_arena_clear(&scratch);
    return group->more > 0 ? group->first : NULL;
}

void repeats_write(FILE *stream, const repeats *all) {
    AIV_EACH(repeat_group *const, each, all->groups) {
        const repeat_group *group = *each;
        if (group->more > 0) {
            escape_printf(stream, "%s and %jd more case%s have one cause: %s", group->first,
                          (intmax_t)group->more, group->more == 1 ? "" : "s", group->summary);
            (void)fputc('\n', stream);
        }
    }
}
