#!/usr/bin/env bash
# Runs the Ascend C operator in ../gather_stats with the default Div and with the precise one, shows
# them side by side, and ends with the advice on which lines need more than the default.
set -euo pipefail

if [[ $# -ne 1 || ! -f $1 || ! -x $1 ]]; then
    echo "usage: $0 PATH_TO_AIVSIM" >&2
    exit 2
fi
aivsim=$(realpath -- "$1")
demo=$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")
work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT
cd -- "$demo"

if [[ -z ${AIVSIM_SIMD:-} ]] && AIVSIM_SIMD=avx2 "$aivsim" --version >/dev/null 2>&1; then
    export AIVSIM_SIMD=avx2
fi

# run NAME MODE [OPTION...] writes NAME.json. A case that fails is a result, not an error.
run() {
    local name=$1 mode=$2 status=0
    shift 2
    "$aivsim" run cases.yaml --set "precision.div=$mode" --json "$work/$name.json" "$@" \
        >"$work/log" || status=$?
    if ((status > 1)); then
        cat -- "$work/log" >&2
        exit "$status"
    fi
}

run default INTRINSIC --out "$work/default"
run precise PRECISION_0ULP_FTZ_FALSE

# The precise run again, judged against the outputs of the default one.
against_default=()
for output in mean_all invstd_all running_mean_out running_var_out; do
    against_default+=(--set "expect.$output.max_ulp=0"
        --set "expect.$output.file=$work/default/ordinary/$output.npy")
done
run between PRECISION_0ULP_FTZ_FALSE --filter ordinary "${against_default[@]}"

# A line for each value in the reports: its path, a tab, and the value.
jq -r --slurp '{default: .[0], precise: .[1], between: .[2]} | tostream | select(length == 2)
    | "\(.[0] | map(tostring) | join("."))\t\(.[1])"' "$work"/{default,precise,between}.json |
    LC_ALL=C awk -F '\t' -v version="$("$aivsim" --version)" -f "$demo/summary.awk"

echo
"$aivsim" advise cases.yaml --quiet --no-probe
