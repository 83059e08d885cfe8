#include "dlog_pub.h"
