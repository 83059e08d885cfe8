# The built-in ascend950, to copy and change. docs/devices.md describes the keys.
format: 1
name: ascend950
arch: 3510 # decides the instructions, types, precision modes and ordering rules
cores: 64 # vector cores
ub_bytes: 253952 # of the Unified Buffer that a kernel can use, per core
select_scratch_at: 253952 # a kernel that calls Select must keep its buffers below this
div_threshold: 0.5830078125 # 597 / 1024, fitted: the default Div rounds up from this share of an ULP

# For the cycle estimate only; no result depends on these. Times are in core cycles.
timing:
  clock_ghz: 1.65
  launch: 1650 # once per launch
  sync_all: 1000 # one barrier across the cores
  issue: 1 # scalar time to issue an instruction
  scalar_access: 10 # one GetValue or SetValue
  gm_bytes_per_cycle: 970 # shared by all the cores
  # latency: from the last byte to a flag seeing it; interval: the least that a copy holds its pipe
  load: {latency: 550, interval: 39, bytes_per_cycle: 65.7}
  store: {latency: 200, interval: 39, bytes_per_cycle: 122.7}
  vector: # an instruction takes fixed + per_repeat * repeats
    div: {fixed: 29, per_repeat: 4}
    sqrt: {fixed: 29, per_repeat: 4}
    rsqrt: {fixed: 29, per_repeat: 11}
    reciprocal: {fixed: 29, per_repeat: 5}
    exp: {fixed: 29, per_repeat: 4}
    ln: {fixed: 29, per_repeat: 4}
    binary: {fixed: 29, per_repeat: 2.1}
    unary: {fixed: 29, per_repeat: 1}
    move: {fixed: 29, per_repeat: 1}
    cast: {fixed: 32, per_repeat: 2}
    compare: {fixed: 36, per_repeat: 2}
    select: {fixed: 27, per_repeat: 2}
    whole_reduce: {fixed: 93, per_repeat: 7}
    block_reduce: {fixed: 38, per_repeat: 1}
    gather: {fixed: 24, per_repeat: 13}
    gather_mask: {fixed: 34, per_repeat: 14}
    transpose: {fixed: 29, per_repeat: 4}
    matrix: {fixed: 29, per_repeat: 4}
  mode_operation: 1 # one operation of a precision mode that is done in software
  # Such operations per repeat. exact_flushing is PRECISION_0ULP_FTZ_TRUE, keeping is
  # PRECISION_1ULP_FTZ_FALSE, and exact_keeping is PRECISION_0ULP_FTZ_FALSE.
  modes:
    div: {exact_flushing: 32, keeping: 95, exact_keeping: 142}
    sqrt: {keeping: 5, exact_keeping: 28}
    rsqrt: {keeping: 164, exact_keeping: 164}
    reciprocal: {keeping: 95}
    exp: {keeping: 12}
    ln: {keeping: 5}
