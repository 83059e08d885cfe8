# Reads JSON reports into one array: default.json's cases[0].name is json["default.cases.0.name"].

function here() {
    return depth == 0 ? report : parent[depth] "." key[depth]
}

function take(token, path) {
    if (token == "{" || token == "[") {
        path = here()
        parent[++depth] = path
        is_list[depth] = token == "["
        key[depth] = is_list[depth] ? 0 : ""
    } else if (token == "}" || token == "]") {
        depth--
    } else if (token == ",") {
        key[depth] = is_list[depth] ? key[depth] + 1 : ""
    } else if (token != ":") {
        gsub(/^"|"$/, "", token)
        if (!is_list[depth] && key[depth] == "") {
            key[depth] = token
        } else {
            json[here()] = token
        }
    }
}

FNR == 1 {
    report = FILENAME
    sub(/\.json$/, "", report)
}

{
    while (match($0, /"([^"\\]|\\.)*"|[][{},:]|[-+.0-9A-Za-z]+/)) {
        token = substr($0, RSTART, RLENGTH)
        $0 = substr($0, RSTART + RLENGTH)
        take(token)
    }
}
