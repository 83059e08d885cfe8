# The built-in ascend910b, to copy and change. docs/devices.md describes the keys.
format: 1
name: ascend910b
arch: 2201 # decides the instructions, types, precision modes and ordering rules
cores: 48 # vector cores
ub_bytes: 196352 # of the Unified Buffer that a kernel can use, per core
select_scratch_at: 188416 # a kernel that calls Select must keep its buffers below this
div_threshold: 0.5625 # 576 / 1024, fitted: the default Div rounds up from this share of an ULP

# For the cycle estimate only; no result depends on these. Times are in core cycles.
timing:
  clock_ghz: 1.85
  launch: 925 # once per launch
  sync_all: 1000 # one barrier across the cores
  issue: 1 # scalar time to issue an instruction
  scalar_access: 11.3 # one GetValue or SetValue
  gm_bytes_per_cycle: 811 # shared by all the cores
  # latency: from the last byte to a flag seeing it; interval: the least that a copy holds its pipe
  load: {latency: 420, interval: 21, bytes_per_cycle: 58.6}
  store: {latency: 220, interval: 21, bytes_per_cycle: 109.4}
  vector: # an instruction takes fixed + per_repeat * repeats
    div: {fixed: 30, per_repeat: 4}
    sqrt: {fixed: 39, per_repeat: 2}
    rsqrt: {fixed: 24, per_repeat: 1}
    reciprocal: {fixed: 24, per_repeat: 1}
    exp: {fixed: 31, per_repeat: 2}
    ln: {fixed: 33, per_repeat: 2}
    binary: {fixed: 24, per_repeat: 2}
    unary: {fixed: 26, per_repeat: 1}
    move: {fixed: 24, per_repeat: 1}
    cast: {fixed: 32, per_repeat: 2}
    compare: {fixed: 36, per_repeat: 2}
    select: {fixed: 27, per_repeat: 2}
    whole_reduce: {fixed: 46, per_repeat: 7}
    block_reduce: {fixed: 38, per_repeat: 1}
    gather: {fixed: 24, per_repeat: 13}
    gather_mask: {fixed: 34, per_repeat: 14}
    transpose: {fixed: 24, per_repeat: 4}
    matrix: {fixed: 24, per_repeat: 4}
  mode_operation: 1 # one operation of a precision mode that is done in software
  # Such operations per repeat. exact_flushing is PRECISION_0ULP_FTZ_TRUE, keeping is
  # PRECISION_1ULP_FTZ_FALSE, and exact_keeping is PRECISION_0ULP_FTZ_FALSE.
  modes: # this chip has none of them
    div: {exact_flushing: 0, keeping: 0, exact_keeping: 0}
    sqrt: {keeping: 0, exact_keeping: 0}
    rsqrt: {keeping: 0, exact_keeping: 0}
    reciprocal: {keeping: 0}
    exp: {keeping: 0}
    ln: {keeping: 0}
