# This folder is laid out for the vendor's ops repositories, which define the functions that these
# files call. aivsim reads the settings, and never runs them.
add_subdirectory(op_host)
add_subdirectory(op_kernel)
