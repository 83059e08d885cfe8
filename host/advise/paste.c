/* The advice as text for a case file, and for an Ascend C kernel. */
#include "host/advise/study.h"
#include "host/base/json.h"

#include <ctype.h>
#include <string.h>

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool is_word_character(char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '_';
}

/* A short word such as `no` or `null` is not a string to every reader of YAML. */
static bool is_plain_key(const char *name) {
    static const char *const reserved[] = {"y",   "n",    "yes",   "no",  "on",
                                           "off", "true", "false", "null"};
    bool plain = is_letter(name[0]);
    for (const char *c = name; *c != '\0'; c++) {
        plain = plain && is_word_character(*c);
    }
    for (size_t i = 0; i < sizeof reserved / sizeof reserved[0]; i++) {
        plain = plain && strcasecmp(name, reserved[i]) != 0;
    }
    return plain;
}

/* The file may also have cases for the 910B, even if the advice saw none, and that chip refuses
 * every mode but the default. */
static const char *as_yaml(aiv_arena *arena, const advice *a) {
    const char *text = a->sites.count > 0 ? "precision:\n  sites_for: ascend950\n  sites:\n" : "";
    AIV_EACH(const advice_site, site, a->sites) {
        const char *name = site->info.name;
        text = aiv_arena_printf(arena, "%s    %s: %s\n", text,
                                is_plain_key(name) ? name : aiv_json_quoted(arena, name),
                                aiv_algo_name(site->info.algo));
    }
    return text;
}

static const char *config_line(aiv_arena *arena, aiv_math math, const char *name, aiv_algo algo) {
    const char *call = result_instruction_name(math, true);
    return aiv_arena_printf(arena, "static constexpr %sConfig %s = {%sAlgo::%s};\n", call, name,
                            call, aiv_algo_name(algo));
}

/* ---- For a kernel in C: a config for each site, named after it ---- */

/* Names that differ only in what an identifier cannot hold are told apart by their line. */
static const char *site_identifier(aiv_arena *arena, const advice_site *site, aiv_math math) {
    const char *name = site->info.name;
    char *word = aiv_arena_printf(arena, "%s%s", is_letter(name[0]) ? "" : "site_", name);
    for (char *c = word; *c != '\0'; c++) {
        if (!is_word_character(*c)) {
            *c = '_';
        }
    }
    if (strstr(word, name) == NULL && strchr(name, ':') == NULL) {
        word = aiv_arena_printf(arena, "%s_%d", word, (int)site->info.at.line);
    }
    if (site->instructions.count > 1) {
        word = aiv_arena_printf(arena, "%s_%s", word, aiv_math_name(math));
    }
    return aiv_arena_printf(arena, "%s_config", word);
}

static const char *configs_by_site(aiv_arena *arena, const advice *a, bool with_defaults) {
    const char *text = "";
    AIV_EACH(const advice_site, site, a->sites) {
        AIV_EACH(const aiv_math, math, site->instructions) {
            if (with_defaults || site->info.algo != AIV_INTRINSIC) {
                const char *name = site_identifier(arena, site, *math);
                text = aiv_arena_printf(arena, "%s%s", text,
                                        config_line(arena, *math, name, site->info.algo));
            }
        }
    }
    return text;
}

/* ---- For Ascend C: a config for each mode, with the lines that need it ---- */

/* "div_1ulp_ftz_false" */
static const char *mode_identifier(aiv_arena *arena, aiv_math math, aiv_algo algo) {
    char *name =
        aiv_arena_printf(arena, "%s%s", aiv_math_name(math), strchr(aiv_algo_name(algo), '_'));
    for (char *c = name; *c != '\0'; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    return name;
}

const char *advice_register_mode(aiv_arena *arena, aiv_math math, aiv_algo algo) {
    const bool has_precision_mode = math == AIV_MATH_DIV || math == AIV_MATH_SQRT;
    return aiv_arena_printf(arena, "{Reg::MaskMergeMode::ZEROING, %s%sAlgo::%s}",
                            has_precision_mode ? "false, " : "",
                            result_instruction_name(math, true), aiv_algo_name(algo));
}

/* A line that has the default and needs no more is not worth a mention. */
static const char *lines_with(aiv_arena *arena, const advice *a, aiv_math math, aiv_algo algo,
                              bool is_register) {
    const char *text = "";
    AIV_EACH(const advice_site, site, a->sites) {
        const aiv_site_report *info = &site->info;
        const bool has_it = info->requested == algo;
        AIV_EACH(const aiv_math, used, site->instructions) {
            if (*used == math && site->is_register == is_register && info->algo == algo &&
                !(has_it && algo == AIV_INTRINSIC)) {
                /* Quoted if need be, so that no file's name can end the comment. */
                text = aiv_arena_printf(arena, "%s//   %s%s\n", text,
                                        aiv_shell_word(arena, info->name),
                                        has_it ? " (has this mode already)" : "");
            }
        }
    }
    return text;
}

static const char *config_for_mode(aiv_arena *arena, const advice *a, aiv_math math, aiv_algo algo,
                                   bool is_register) {
    const char *call = result_instruction_name(math, true);
    const char *lines = lines_with(arena, a, math, algo, is_register);
    if (lines[0] == '\0') {
        return "";
    }
    if (algo == AIV_INTRINSIC) {
        return aiv_arena_printf(arena, "// For these cases, %s needs no config at:\n%s", call,
                                lines);
    }
    const char *name = mode_identifier(arena, math, algo);
    if (is_register) {
        return aiv_arena_printf(arena,
                                "static constexpr Reg::%sSpecificMode reg_%s = %s;\n"
                                "// Call Reg::%s<T, &reg_%s>(...) at:\n%s",
                                call, name, advice_register_mode(arena, math, algo), call, name,
                                lines);
    }
    return aiv_arena_printf(arena, "%s// Call %s<T, %s>(...) at:\n%s",
                            config_line(arena, math, name, algo), call, name, lines);
}

static const char *configs_by_mode(aiv_arena *arena, const advice *a) {
    const char *text = "";
    for (int math = 0; math < AIV_MATH_COUNT; math++) {
        for (int algo = AIV_ALGO_COUNT; algo-- > 0;) {
            text =
                aiv_arena_printf(arena, "%s%s%s", text,
                                 config_for_mode(arena, a, (aiv_math)math, (aiv_algo)algo, false),
                                 config_for_mode(arena, a, (aiv_math)math, (aiv_algo)algo, true));
        }
    }
    return text[0] != '\0' ? text : "// No call needs a config.\n";
}

advice_paste study_paste(aiv_arena *arena, const advice *a) {
    if (a->is_ascend_c) {
        const char *configs = configs_by_mode(arena, a);
        return (advice_paste){as_yaml(arena, a), configs, configs};
    }
    return (advice_paste){as_yaml(arena, a), configs_by_site(arena, a, true),
                          configs_by_site(arena, a, false)};
}
