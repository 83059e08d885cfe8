#include "host/report/json/json.h"

void put_value(json_t *object, const char *key, json_t *value) {
    (void)aiv_allocated(json_object_set_new(object, key, value) == 0 ? object : NULL);
}

void put_item(json_t *list, json_t *value) {
    (void)aiv_allocated(json_array_append_new(list, value) == 0 ? list : NULL);
}

void put_integer(json_t *object, const char *key, int64_t value) {
    put_value(object, key, json_integer(value));
}

void put_real(json_t *object, const char *key, double value) {
    put_value(object, key, aiv_json_real(value));
}

void put_flag(json_t *object, const char *key, bool value) {
    put_value(object, key, json_boolean(value));
}

void put_text(json_t *object, const char *key, const char *text) {
    if (text != NULL) {
        put_value(object, key, aiv_json_text(text));
    }
}

json_t *put_list(json_t *object, const char *key) {
    json_t *list = json_array();
    put_value(object, key, list);
    return list;
}

json_t *put_object(json_t *object, const char *key) {
    json_t *member = json_object();
    put_value(object, key, member);
    return member;
}

json_t *put_entry(json_t *list) {
    json_t *entry = json_object();
    put_item(list, entry);
    return entry;
}

void put_texts(json_t *object, const char *key, const aiv_text_list *texts) {
    json_t *list = put_list(object, key);
    AIV_EACH(const char *, text, *texts) {
        put_item(list, aiv_json_text(*text));
    }
}

void put_place(json_t *object, aiv_source_line at) {
    put_text(object, "file", at.file);
    put_integer(object, "line", at.line);
}

void put_stack(json_t *object, const result_stack *stack) {
    json_t *list = stack->count > 0 ? put_list(object, "stack") : NULL;
    AIV_EACH(const aiv_frame, frame, *stack) {
        json_t *entry = put_entry(list);
        put_place(entry, frame->at);
        put_text(entry, "function", frame->function);
    }
}
