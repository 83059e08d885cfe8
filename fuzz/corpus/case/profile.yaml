base: ascend950
arch: 2201
ub_bytes: 65536
timing: {load: {latency: 1}, vector.div.fixed: 2}
