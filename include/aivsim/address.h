/* GM and UB as real memory, for code that holds pointers: Ascend C, above all.
 *
 * A core's UB starts at a multiple of 2^32, so the low half of a pointer into it is the address
 * that the device would give. GM tensors lie far apart in a reserved window, between guard pages.
 */
#ifndef AIVSIM_ADDRESS_H
#define AIVSIM_ADDRESS_H

#include "aivsim/sim.h"

/* ---- For the host ---- */

/* Zeroed memory in the GM window, aligned to 512 bytes, which lasts until it is freed or the
 * simulator is destroyed. NULL if there is no room: the limits are 2048 allocations of 8 GiB. */
AIV_API void *aiv_sim_malloc(aiv_sim *sim, int64_t bytes);
AIV_API void aiv_sim_free(aiv_sim *sim, void *memory);

/* The address of a tensor of this run; call it before the launch. A tensor that was not bound to
 * the start of an aiv_sim_malloc is copied into the window, and back by aiv_sim_end. NULL for an
 * absent tensor, or on a failure, which the next launch reports. */
AIV_API void *aiv_sim_address(aiv_sim *sim, aiv_global tensor);

/* ---- For a kernel ---- */

/* The core that runs on this thread; NULL outside a kernel. */
AIV_API aiv_core *aiv_current_core(void);

/* The caller's position with its call stack, for the `where` of any call. The caller must have been
 * compiled with frame pointers and line tables. Frames in aivsim's headers are left out of reports.
 * It is no string: pass it on, and never read it. It lasts until the next aiv_sim_begin. */
AIV_API aiv_where aiv_here(void);

/* These two undo each other, for any address. A view of an address in neither memory, such as NULL
 * plus an offset, faults only when it is used. A UB address gets the newest buffer that holds it.
 */
AIV_API void *aiv_address_of(aiv_core *core, aiv_view view);
AIV_API aiv_view aiv_view_of_address(aiv_core *core, const void *address, aiv_dtype dtype);

/* Call it before a load or store through a pointer. One in GM or UB is checked and charged as
 * GetValue or SetValue would be; any other is ignored, as is any call outside a kernel. */
AIV_API void aiv_raw_access(const void *address, size_t bytes, bool is_write);

#endif
