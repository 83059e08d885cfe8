// A name for the static object by which a macro registers something.
#pragma once

#define AIVSIM_HOST_PASTE(a, b) a##b
#define AIVSIM_HOST_NUMBERED(name, number) AIVSIM_HOST_PASTE(name, number)
#define AIVSIM_HOST_UNIQUE_NAME AIVSIM_HOST_NUMBERED(aivsim_registered_, __COUNTER__)
