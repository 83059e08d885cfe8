#include "host/base/suggest.h"

void aiv_error_unknown(aiv_error *error, aiv_location at, const char *what, const char *word,
                       aiv_names names) {
    aiv_error_set(error, at, "unknown %s '%s'; %s", what, word, aiv_names_advice(names, word).text);
}
