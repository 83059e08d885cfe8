/* The operators and causes of `aivsim test`. */
#include "host/report/json/json.h"

json_t *operators_as_json(const tally *t) {
    json_t *list = aiv_allocated(json_array());
    AIV_EACH(const tally_operator, line, t->operators) {
        json_t *object = put_entry(list);
        put_text(object, "folder", line->folder);
        put_text(object, "result", tally_verdicts[line->verdict].key);
        put_text(object, "cause", line->cause);
        for (size_t i = 0; i < COLUMN_COUNT; i++) {
            put_integer(object, tally_columns[i].key, line->counts[i]);
        }
    }
    return list;
}

json_t *causes_as_json(const tally *t) {
    json_t *list = aiv_allocated(json_array());
    AIV_EACH(const tally_cause, cause, t->causes) {
        json_t *object = put_entry(list);
        put_text(object, "result", tally_verdicts[cause->verdict].key);
        put_text(object, "cause", cause->text);
        put_integer(object, "operators", cause->operators);
        put_integer(object, "cases", cause->cases);
        put_text(object, "first", t->operators.items[cause->first_operator].folder);
    }
    return list;
}
