# Prints the demo from the three reports that run.sh has listed value by value.

{
    json[$1] = $2
}

function row(label, left, right, last, text) {
    text = sprintf("  %-20s %-14s %-26s %s", label, left, right, last)
    sub(/ +$/, "", text)
    print text
}

function of(run, path) {
    return json[run ".cases." path]
}

function both(label, path, format, last) {
    row(label, sprintf(format, of("default", path)), sprintf(format, of("precise", path)), last)
}

function heading(last) {
    row("", "default Div", of("precise", "0.sites.0.algo"), last)
}

function ordinary(outputs, i, path, differing, ulp) {
    print "Ordinary statistics: mean relative error against float64"
    heading("values that differ")
    split("mean_all invstd_all running_mean_out running_var_out", outputs, " ")
    for (i = 1; i in outputs; i++) {
        path = "0.outputs." outputs[i]
        differing = of("between", path ".mismatches") + 0
        ulp = differing ? ", <= " of("between", path ".max_ulp") " ULP" : ""
        both(outputs[i], path ".mean_rel_error", "%.1e", differing ulp)
    }
    both("verdict", "0.status", "%s")
}

function flushes(run, site) {
    return of(run, site ".flushed_inputs") + of(run, site ".flushed_outputs")
}

function tiny_means(worst, i, site, where) {
    worst = "1.outputs.mean_all.worst.0."
    printf "Tiny means: mean_all[%d] should be %.4g\n", of("default", worst "index"),
        of("default", worst "expected")
    heading()
    row("its value", sprintf("%.4g", of("default", worst "value")),
        "within " of("precise", "1.outputs.mean_all.max_ulp") " ULP")
    both("wrong means", "1.outputs.mean_all.mismatches", "%d")
    for (i = 0; ("default.cases.1.sites." i ".site") in json; i++) {
        site = "1.sites." i
        if (flushes("default", site) + flushes("precise", site) > 0) {
            row("flushed to zero", flushes("default", site), flushes("precise", site))
            where = where sprintf("The Div that flushed is at %s, in %s.\n",
                of("default", site ".site"), of("default", site ".stack.0.function"))
        }
    }
    both("verdict", "1.status", "%s")
    printf "%s", where
}

END {
    print version
    printf "The Ascend C operator %s, %d channels, on a simulated %s\n\n", of("default", "0.op"),
        of("default", "0.outputs.mean_all.shape.0"), of("default", "0.device")
    ordinary()
    print "The default Div's last bit is a statistical fit; its flushing is documented.\n"
    tiny_means()
}
