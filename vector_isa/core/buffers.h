/* UB buffers and the queues that hand them out. */
#ifndef AIV_CORE_BUFFERS_H
#define AIV_CORE_BUFFERS_H

#include "vector_isa/core/core.h"

/* No view has this tag. */
#define AIV_UNUSABLE UINT64_MAX

/* Takes the next bytes of UB. */
aiv_buffer *aiv_make_buffer(aiv_core *core, const char *name, int64_t bytes);

/* Rewinds the allocator, and makes every view and queue stale. */
void aiv_forget_buffers(aiv_core *core);

/* Waits for the flags of freed tensors, as TPipe does at its end, and reports those never freed. */
void aiv_drain_queues(aiv_core *core);

#endif
