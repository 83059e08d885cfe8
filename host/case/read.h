/* The parts that turn a merged tree into a case. Each reads its keys from c->tree. */
#ifndef AIV_CASE_READ_H
#define AIV_CASE_READ_H

#include "host/case/case.h"

/* Sets what even a refused case has. */
void aiv_case_start(aiv_case *c, aiv_arena *arena, const char *name, aiv_location at,
                    const aiv_node *tree);
bool aiv_case_read(aiv_case *c, aiv_error *error);

bool aiv_case_read_device(aiv_case *c, aiv_error *error);
bool aiv_case_read_seed(aiv_case *c, aiv_error *error);
bool aiv_case_read_precision(aiv_case *c, aiv_error *error);
bool aiv_case_read_tiling(aiv_case *c, aiv_error *error);
bool aiv_case_read_tensors(aiv_case *c, aiv_error *error);
bool aiv_case_read_standard(aiv_case *c, aiv_error *error);
/* Whether `kernel` names an Ascend C folder. */
bool aiv_case_names_folder(const aiv_case *c);
bool aiv_case_read_code(aiv_case *c, aiv_error *error);

/* Makes the listed `values` the source of a tensor. */
bool aiv_read_listed(aiv_tensor_spec *spec, aiv_source source, const aiv_node *values,
                     aiv_error *error);

/* Reads the keys of a rule, from a map that may have others. */
bool aiv_read_rule(const aiv_node *map, bool *has_rule, judge_rule *rule, aiv_error *error);
#define AIV_RULE_KEYS \
    "max_ulp", "rtol", "atol", "standard", "share", "round_expected", "inexact_share"

/* `format`, in a case or a profile. */
bool aiv_check_format(const aiv_node *map, aiv_error *error);

/* A scalar's text as a path: from the file that it was written in, or the working folder. */
const char *aiv_case_path(const aiv_case *c, const aiv_node *node);
void aiv_case_add_file(aiv_case *c, const char *path);

#endif
