#include "host/ttk/case.h"

#include "host/ttk/operators.h"

typedef aiv_node *entry_maker(const ttk_row *row, size_t index);

/* A map by our names, or a list by position. NULL on error. */
static aiv_node *entries_of(const ttk_row *row, const ttk_tensors *tensors, entry_maker *make,
                            bool by_name) {
    const size_t room = tensors->count + 1; /* for an unjudged output */
    aiv_node *all = (by_name ? aiv_node_map : aiv_node_list)(row->arena, row->at, room);
    aiv_node *members = NULL;
    for (size_t i = 0; i < tensors->count; ++i) {
        const ttk_tensor *tensor = &tensors->items[i];
        const bool wanted = by_name ? tensor->name != NULL : tensor->tensor.present;
        const aiv_node *entry = wanted ? make(row, i) : ttk_word(row, "null");
        if (entry == NULL) {
            return NULL;
        }
        if (tensor->in_list) {
            if (tensor->member == 0) {
                members = aiv_node_list(row->arena, row->at, tensors->count - i);
                aiv_node_append(all, members);
            }
            aiv_node_append(members, entry);
        } else if (!by_name) {
            aiv_node_append(all, entry);
        } else if (wanted) {
            aiv_node_set(row->arena, all, tensor->name, entry);
        }
    }
    return all;
}

static void leave_unjudged(const ttk_row *row, const char *output, aiv_node *expect) {
    aiv_node *entry = aiv_node_map(row->arena, row->at, 1);
    aiv_node_set(row->arena, entry, "verify", ttk_word(row, "false"));
    aiv_node_set(row->arena, expect, output, output != NULL ? entry : NULL);
}

bool ttk_fill_case(ttk_row *row, aiv_node *tree) {
    const aiv_ttk_target target = row->target;
    const char *name = row->cells[TTK_OP]->text;
    const ttk_operator *mapping = target.user_kernel ? NULL : ttk_operator_find(name);
    if (!ttk_check_wanted(row, target.arch)) {
        return false;
    }
    if (!target.user_kernel && mapping == NULL) {
        return ttk_skip(row, "there is no operator for %s; --set kernel=FILE.c supplies your own",
                        name);
    }
    if (!ttk_read_operands(row)) {
        return false;
    }
    const aiv_node *attrs = row->attributes;
    if (mapping != NULL && !ttk_translate(row, mapping, &attrs)) {
        return false;
    }
    const aiv_node *inputs = entries_of(row, &row->inputs, ttk_input_entry, mapping != NULL);
    aiv_node *expect =
        inputs != NULL ? entries_of(row, &row->outputs, ttk_expect_entry, mapping != NULL) : NULL;
    const bool has_outputs = expect != NULL && target.ascend_c;
    const aiv_node *outputs =
        has_outputs ? entries_of(row, &row->outputs, ttk_output_entry, false) : NULL;
    if (expect == NULL || (has_outputs && outputs == NULL)) {
        return false;
    }
    if (mapping != NULL) {
        aiv_node_set(row->arena, tree, "op", ttk_word(row, mapping->op));
        leave_unjudged(row, mapping->unjudged, expect);
    } else {
        aiv_node_set(row->arena, tree, "ttk_row", ttk_word(row, "true"));
    }
    aiv_node_set(row->arena, tree, "attrs", attrs->count > 0 ? attrs : NULL);
    aiv_node_set(row->arena, tree, "inputs", inputs);
    aiv_node_set(row->arena, tree, "outputs", outputs);
    aiv_node_set(row->arena, tree, "expect", expect);
    return true;
}
