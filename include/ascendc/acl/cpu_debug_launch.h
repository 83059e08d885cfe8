// The launches that this header serves need nothing more than aivsim cc gives each source.
#include "aivsim_program/launch.h"
