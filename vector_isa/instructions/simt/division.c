/* An integer division by zero stops an x86 processor, but not a SIMT thread. The signal's handler
 * gives the instruction its results, and steps over it. */
#include "vector_isa/inspect.h"

#ifdef __x86_64__

#include "vector_isa/instructions/simt/threads.h"

#include <string.h>
#include <ucontext.h>

enum { FS_PREFIX = 0x64, WORD_PREFIX = 0x66, REX = 0x40, REX_W = 8, REX_X = 2, REX_B = 1 };
enum { DIVIDE_BYTE = 0xF6, DIVIDE = 0xF7, IN_REGISTER = 3, HAS_INDEX = 4, HAS_NO_BASE = 5 };

typedef struct division {
    const uint8_t *next; /* the first byte that is not decoded yet */
    const greg_t *registers;
    int rex;
    size_t bytes;
    bool is_signed, is_thread_local;
} division;

static const void *pointer_to(uint64_t address) {
    return (const void *)address; /* NOLINT(performance-no-int-to-ptr): it was in a register */
}

static uint64_t register_value(const division *d, int field, int rex_bit) {
    static const int names[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                REG_R12, REG_R13, REG_R14, REG_R15};
    return (uint64_t)d->registers[names[(field & 7) + ((d->rex & rex_bit) != 0 ? 8 : 0)]];
}

static uint64_t take_displacement(division *d, size_t bytes) {
    int32_t value = 0;
    memcpy(&value, d->next, bytes);
    d->next += bytes;
    return (uint64_t)(bytes == 1 && value > INT8_MAX ? value - 256 : value);
}

static uint64_t take_address(division *d, int mode, int base) {
    uint64_t address = 0;
    const bool has_index = base == HAS_INDEX;
    if (has_index) {
        const int fields = *d->next++;
        if ((fields >> 3 & 7) != HAS_INDEX || (d->rex & REX_X) != 0) {
            address = register_value(d, fields >> 3, REX_X) << (fields >> 6);
        }
        base = fields & 7;
    }
    if (mode == 0 && base == HAS_NO_BASE) {
        address += take_displacement(d, 4);
        return address + (has_index ? 0 : (uintptr_t)d->next);
    }
    return address + register_value(d, base, REX_B) +
           take_displacement(d, mode == 2 ? 4 : (size_t)mode);
}

/* The only thread-local values of a kernel are its indices, which trap only if they are 0. */
static uint64_t take_divisor(division *d) {
    const int fields = *d->next++;
    d->is_signed = (fields >> 3 & 1) != 0;
    if (fields >> 6 == IN_REGISTER) {
        const bool is_high_byte = d->bytes == 1 && d->rex == 0 && (fields & 4) != 0;
        return is_high_byte ? register_value(d, fields & 3, 0) >> 8
                            : register_value(d, fields, REX_B);
    }
    const uint64_t address = take_address(d, fields >> 6, fields & 7);
    uint64_t value = 0;
    if (!d->is_thread_local) {
        memcpy(&value, pointer_to(address), d->bytes);
    }
    return value;
}

static bool take_opcode(division *d) {
    d->bytes = 4;
    for (; *d->next == FS_PREFIX || *d->next == WORD_PREFIX; d->next++) {
        d->is_thread_local |= *d->next == FS_PREFIX;
        d->bytes = *d->next == WORD_PREFIX ? 2 : d->bytes;
    }
    d->rex = (*d->next & 0xF0) == REX ? *d->next++ : 0;
    const int opcode = *d->next++;
    d->bytes = opcode == DIVIDE_BYTE ? 1 : (d->rex & REX_W) != 0 ? 8 : d->bytes;
    return opcode == DIVIDE || opcode == DIVIDE_BYTE;
}

/* A result of 4 bytes clears the rest of its register, and a narrower one keeps it. */
static void set_results(greg_t *registers, size_t bytes, uint64_t quotient, uint64_t remainder) {
    const uint64_t both = (quotient & 0xFF) | remainder << 8;
    if (bytes == 4) {
        registers[REG_RAX] = registers[REG_RDX] = 0;
    }
    if (bytes == 1) {
        memcpy(&registers[REG_RAX], &both, 2);
    } else {
        memcpy(&registers[REG_RAX], &quotient, bytes);
        memcpy(&registers[REG_RDX], &remainder, bytes);
    }
}

static void warn(aiv_core *core, const division *d) {
    const void *frame = pointer_to((uint64_t)d->registers[REG_RBP]);
    aiv_begin(core, "A SIMT division", aiv_place_from(core, d->next, frame));
    aiv_report(core,
               (aiv_note){.kind = AIV_BAD_ARGUMENT,
                          .is_warning = true,
                          .fix = "test the divisor first, if the result is used"},
               "thread %" PRId32 " divides an integer by zero; aivsim assumes that the device "
               "sets every bit of the quotient and the remainder",
               core->simt.thread);
}

bool aiv_finish_division(void *signal_context) {
    aiv_core *core = aiv_running_core;
    greg_t *registers = ((ucontext_t *)signal_context)->uc_mcontext.gregs;
    division d = {.next = pointer_to((uint64_t)registers[REG_RIP]), .registers = registers};
    if (core == NULL || !core->simt.is_running || !take_opcode(&d)) {
        return false;
    }
    const size_t bits = 8 * d.bytes;
    if (take_divisor(&d) << (64 - bits) == 0) {
        warn(core, &d);
        set_results(registers, d.bytes, UINT64_MAX, UINT64_MAX);
    } else if (d.is_signed) {
        /* The least integer was divided by -1, and wraps round to itself. */
        set_results(registers, d.bytes, UINT64_C(1) << (bits - 1), 0);
    } else {
        return false;
    }
    registers[REG_RIP] = (greg_t)d.next;
    return true;
}

#else

bool aiv_finish_division(void *signal_context) {
    (void)signal_context;
    return false;
}

#endif
