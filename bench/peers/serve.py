"""Times the Python-hosted peers: SciPy on the CPU, and CUDA's built-ins, CuPy and JAX on the GPU.

Each request is a line "TEST FUNCTION DTYPE REPEAT PARAM PARAM PATH". PATH holds arguments,
to be repeated REPEAT times. The answer is "LIBRARY SECONDS" for one pass, or "none".
"""
import os
import sys
import time

import numpy as np

os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"

SCIPY = {
    "lgamma": "gammaln", "tgamma": "gamma", "gammasign": "gammasgn", "dawson": "dawsn",
    "normcdf": "ndtr", "normcdfinv": "ndtri", "lognormcdf": "log_ndtr", "voigt": "voigt_profile",
    "faddeeva": "wofz", "cerf": "erf", "cerfc": "erfc", "cerfcx": "erfcx", "cerfi": "erfi", "cdawson": "dawsn",
}
CUDA = {
    "i0": "cyl_bessel_i0", "i1": "cyl_bessel_i1",
    **{f: f for f in "erf erfc erfcx erfinv erfcinv normcdf normcdfinv lgamma tgamma j0 j1 y0 y1 exp log sin cos".split()},
}

# Like isomath's kernel, this moves 16 bytes at a time. The best of a few launch shapes counts.
CUDA_SOURCE = """
struct __align__(16) Chunk { T v[16 / sizeof(T)]; };
extern "C" __global__ void map(Chunk *y, const Chunk *x, unsigned n) {
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        Chunk c = x[i];
        #pragma unroll
        for (int k = 0; k < 16 / sizeof(T); k++) c.v[k] = F(c.v[k]);
        y[i] = c;
    }
}
"""


def best(run, wait=lambda result: None, passes=1):
    wait(run())
    times = []
    for _ in range(5):
        start = time.perf_counter()
        for _ in range(passes):
            result = run()
        wait(result)
        times.append((time.perf_counter() - start) / passes)
    return min(times)


def on_cpu(function, x, repeat, params):
    import scipy.special

    np.seterr(all="ignore")
    ufunc = getattr(scipy.special, SCIPY.get(function, function), None) or getattr(np, function)
    y, params = np.empty_like(x), np.array(params[: ufunc.nin - 1], x.dtype)
    return "SciPy", best(lambda: ufunc(x, *params, out=y))


def on_gpu(function, x, repeat, params):
    if function == "faddeeva":
        import jax

        jax.config.update("jax_enable_x64", True)
        z, wofz = jax.numpy.tile(x, repeat), jax.jit(jax.scipy.special.wofz)
        return "JAX", best(lambda: wofz(z), lambda w: w.block_until_ready(), 5)
    if function not in CUDA:
        return None
    import cupy

    single = x.dtype == np.float32
    name = CUDA[function] + ("f" if single else "")
    kernel = cupy.RawKernel(f"#define T {'float' if single else 'double'}\n#define F(x) {name}(x)\n{CUDA_SOURCE}", "map")
    xs = cupy.tile(cupy.asarray(x), repeat)
    ys, chunks = cupy.empty_like(xs), xs.nbytes // 16
    return "CUDA", min(
        best(lambda: kernel((chunks // (256 * turns),), (256,), (ys, xs, np.uint32(chunks))), lambda _: cupy.cuda.Device().synchronize(), 10)
        for turns in (1, 4, 32)
    )


def with_cupy(test, x, repeat):
    import cupy
    import cupyx
    from cupyx.scipy.special import i0e, j0

    x, k = np.tile(x, repeat), cupy.float64(2.5)
    resident = cupy.asarray(x)

    def wait(_):
        cupy.cuda.runtime.deviceSynchronize()

    def formula(x):
        return cupy.exp(k * (cupy.cos(x) - 1)) / i0e(k)

    if test == "roundtrip":
        y = np.zeros_like(x)
        return "CuPy", best(lambda: j0(cupy.asarray(x)).get(out=y), wait)
    if test == "link":
        up, down, other = cupyx.zeros_like_pinned(x), cupyx.zeros_like_pinned(x), cupy.empty_like(resident)
        streams = [cupy.cuda.Stream(non_blocking=True) for _ in range(2)]
        return "duplex_link", best(lambda: (resident.set(up, streams[0]), other.get(streams[1], out=down, blocking=False)), wait)
    if test == "fused":
        scale = float(i0e(k))
        fused = cupy.fuse(kernel_name="fused")(lambda x, k, scale: cupy.exp(k * (cupy.cos(x) - 1)) / scale)
        return "cupy.fuse", best(lambda: fused(resident, k, scale), wait, 10)
    return "CuPy", best(lambda: formula(resident) if test == "formula" else formula(resident).sum(), wait, 10)


for line in sys.stdin:
    test, function, dtype, repeat, *params, path = line.rstrip("\n").split(" ", 6)
    x = np.fromfile(path, dtype)
    if test in ("cpu", "gpu"):
        answer = {"cpu": on_cpu, "gpu": on_gpu}[test](function, x, int(repeat), params)
    else:
        answer = with_cupy(test, x, int(repeat))
    print(*(answer or ["none"]), flush=True)
