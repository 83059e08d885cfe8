/* One step of a pass: the parts of x, y and the weights that it touches, and their products. */
#ifndef AIV_KERNELS_CONV2D_TRANSPOSE_STEP_H
#define AIV_KERNELS_CONV2D_TRANSPOSE_STEP_H

#include "kernels/conv2d_transpose/move.h"
#include "tiling/conv2d_transpose.h"

typedef struct aiv_conv_step {
    aiv_range along[AIV_CONV_AXES];
    aiv_range pixels[2][2]; /* [AIV_CONV_X or AIV_CONV_Y][rows or columns] */
} aiv_conv_step;

/* Sets the owned axes to those of tile `index`, and the others to their first chunks. */
aiv_conv_step aiv_conv_first_step(const aiv_conv_pass *pass, int64_t index);
void aiv_conv_next_step(const aiv_conv_pass *pass, aiv_conv_step *step);
/* Whether all of its taps fall in the padding. */
bool aiv_conv_step_is_empty(const aiv_conv_step *step);

/* Where an operand's part lies in GM, and in its tile: [image][row][column][lane] for x and y, and
 * [other channel][tap row][tap column][lane] for the weights. */
aiv_conv_box aiv_conv_box_of(const aiv_conv_pass *pass, const aiv_conv_step *step,
                             aiv_conv_operand operand);

/* Adds the step's products to the result's tile. */
void aiv_conv_multiply(aiv_core *core, const aiv_conv_pass *pass, const aiv_conv_step *step,
                       const aiv_local tiles[AIV_CONV_OPERANDS], aiv_local scratch);

#endif
