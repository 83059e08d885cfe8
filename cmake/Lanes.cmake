# Compiles vector_isa/lanes/loops once per SIMD target, and adds it to AIVSIM_LIBRARY_OBJECTS.
