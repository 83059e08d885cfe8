/* Programs compiled against the first release rely on these sizes. */
#include "aivsim/aivsim.h"

#include <criterion/criterion.h>

Test(frozen, public_structs_keep_their_sizes) {
    cr_expect_eq(sizeof(aiv_options), 64);
    cr_expect_eq(sizeof(aiv_launch), 72);
    cr_expect_eq(sizeof(aiv_call), 4656);
    cr_expect_eq(sizeof(aiv_args), 40);
    cr_expect_eq(sizeof(aiv_view), 16);
    cr_expect_eq(sizeof(aiv_precision_rule), 32);
    cr_expect_eq(sizeof(aiv_finding), 96);
    cr_expect_eq(sizeof(aiv_site_report), 128);
    cr_expect_eq(sizeof(aiv_estimate), 96);
    cr_expect_eq(sizeof(aiv_tensor), 88);
    cr_expect_eq(sizeof(aiv_attr), 40);
    cr_expect_eq(sizeof(aiv_attr_spec), 40);
    cr_expect_eq(sizeof(aiv_input_spec), 16);
    cr_expect_eq(sizeof(aiv_output_spec), 32);
    cr_expect_eq(sizeof(aiv_site_spec), 16);
    cr_expect_eq(sizeof(aiv_plan_field), 32);
    cr_expect_eq(sizeof(aiv_plan), 1568);
    cr_expect_eq(sizeof(aiv_limits), 32);
    cr_expect_eq(sizeof(aiv_split), 72);
    cr_expect_eq(sizeof(aiv_golden), 16);
    cr_expect_eq(sizeof(aiv_pad_params), 40);
    cr_expect_eq(sizeof(aiv_data_copy_params), 32);
    cr_expect_eq(sizeof(aiv_mask), 24);
    cr_expect_eq(sizeof(aiv_config), 16);
}
