/* Barriers that a kernel makes by hand, with a loop that reads GM until other cores have written.
 *
 * A core keeps its thread until its round ends, so such a loop could never see a higher core's
 * write. Once one core has spun at a line, every core ends its round before each read there. */
#ifndef AIV_CORE_POLLING_H
#define AIV_CORE_POLLING_H

#include "vector_isa/core/access.h"

/* Call it for each access to GM, before the access. It may suspend the core. */
void aiv_watch_for_polling(aiv_core *core, const aiv_operand *operand, aiv_direction direction);

/* Whether the launch is known to poll this buffer at this place. */
bool aiv_is_poll(const aiv_sim *sim, aiv_where where, const aiv_gm *gm);

#endif
