# The 950 orders its vector calls by itself. The 910B leaves that to auto-sync, which is the default.
add_kernel_sources(KERNEL_SRC arch35/gather_stats.cpp COMPUTE_UNITS ascend950 AUTO_SYNC false)
add_kernel_sources(KERNEL_SRC gather_stats.cpp COMPUTE_UNITS ascend910b)
