/* Copying bursts between UB and GM as fast as the host can. */
#ifndef AIV_SUPPORT_TRANSFER_H
#define AIV_SUPPORT_TRANSFER_H

#include <stdint.h>

/* Steps are in bytes, from the start of one burst to the start of the next. */
typedef struct aiv_bursts {
    int64_t count, bytes;
    int64_t dst_step, src_step;
} aiv_bursts;

void aiv_transfer(uint8_t *to, const uint8_t *from, const aiv_bursts *bursts);

/* The same past the caches, where the host can, which spares it reading lines that are about to be
 * overwritten. Other threads see the bytes only after aiv_transfer_settle. */
void aiv_transfer_streaming(uint8_t *to, const uint8_t *from, const aiv_bursts *bursts);
void aiv_transfer_settle(void);

#endif
