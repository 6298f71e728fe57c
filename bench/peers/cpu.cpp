// The C and C++ peers, as loops over arrays. A library whose header is missing is left out.
#include <cmath>
#include <complex>
#include <cstring>
#include <immintrin.h>
#include <vector>

typedef void Batch(long n, const void *x, void *y, const double *params);
struct Peer { const char *library, *function; int bits; Batch *run; };
static std::vector<Peer> peers;

#define ADD(library, function, T, body) \
    peers.push_back({library, function, 8 * (int)sizeof(T), [](long n, const void *in, void *out, const double *params) { \
        const T *xs = (const T *)in; T *ys = (T *)out; body; }})
#define EACH(library, function, T, value) ADD(library, function, T, for (long i = 0; i < n; i++) { T x = xs[i]; ys[i] = value; })
#define BOTH(library, function, value) EACH(library, function, double, value); EACH(library, function, float, value)

static void addGlibc() {
#define GLIBC(name) EACH("glibc", #name, double, name(x)); EACH("glibc", #name, float, name##f(x))
    GLIBC(lgamma); GLIBC(j0); GLIBC(y0); GLIBC(j1); GLIBC(y1); GLIBC(tgamma); GLIBC(erf); GLIBC(erfc);
    GLIBC(exp); GLIBC(log); GLIBC(sin); GLIBC(cos);
}

#if __has_include(<mkl_vml.h>)
#include <mkl_vml.h>
// MKL takes its generic kernels on AMD processors unless this undocumented hook says otherwise.
static int yes() { return 1; }
extern "C" int (*mkl_serv_get_cpu_true())() { return yes; }

static void addMKL() {
#define MODE(library, function, F, mode) \
    ADD(library, function, double, vmd##F(n, xs, ys, mode | VML_ERRMODE_IGNORE)); \
    ADD(library, function, float, vms##F(n, xs, ys, mode | VML_ERRMODE_IGNORE))
#define MKL(function, F) MODE("MKL HA", function, F, VML_HA); MODE("MKL LA", function, F, VML_LA)
    MKL("erfcx", Erfcx); MKL("lgamma", LGamma); MKL("j0", J0); MKL("y0", Y0); MKL("i0", I0); MKL("i1", I1);
    MKL("j1", J1); MKL("y1", Y1); MKL("tgamma", TGamma);
    MKL("erf", Erf); MKL("erfc", Erfc); MKL("erfinv", ErfInv); MKL("erfcinv", ErfcInv);
    MKL("normcdf", CdfNorm); MKL("normcdfinv", CdfNormInv);
    MKL("exp", Exp); MKL("log", Ln); MKL("sin", Sin); MKL("cos", Cos);
}
#else
static void addMKL() {}
#endif

#if __has_include(<sleef.h>)
#include <sleef.h>
static void addSLEEF() {
#define SLEEF(f, ulp) \
    ADD("SLEEF", #f, double, for (long i = 0; i < n; i += 4) _mm256_storeu_pd(ys + i, Sleef_##f##d4_##ulp##avx2(_mm256_loadu_pd(xs + i)))); \
    ADD("SLEEF", #f, float, for (long i = 0; i < n; i += 8) _mm256_storeu_ps(ys + i, Sleef_##f##f8_##ulp##avx2(_mm256_loadu_ps(xs + i))))
    SLEEF(lgamma, u10); SLEEF(tgamma, u10); SLEEF(erf, u10); SLEEF(erfc, u15);
}
#else
static void addSLEEF() {}
#endif

#if __has_include(<boost/math/special_functions.hpp>)
#define BOOST_MATH_PROMOTE_DOUBLE_POLICY false
#define BOOST_MATH_DOMAIN_ERROR_POLICY ignore_error
#define BOOST_MATH_POLE_ERROR_POLICY ignore_error
#define BOOST_MATH_OVERFLOW_ERROR_POLICY ignore_error
#define BOOST_MATH_EVALUATION_ERROR_POLICY ignore_error
#define BOOST_MATH_ROUNDING_ERROR_POLICY ignore_error
#include <boost/math/special_functions/bessel.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
static void addBoost() {
    namespace bm = boost::math;
    // The fixed-order routines, which skip the public functions' tests of the order.
    BOTH("Boost", "lgamma", bm::lgamma(x));
    BOTH("Boost", "j0", bm::detail::bessel_j0(std::abs(x)));
    BOTH("Boost", "y0", x > 0 ? bm::detail::bessel_y0(x, bm::policies::policy<>()) : NAN);
    BOTH("Boost", "i0", bm::detail::bessel_i0(std::abs(x)));
    BOTH("Boost", "i1", std::copysign(bm::detail::bessel_i1(std::abs(x)), x));
    BOTH("Boost", "j1", std::copysign(1, x) * bm::detail::bessel_j1(std::abs(x)));
    BOTH("Boost", "y1", x > 0 ? bm::detail::bessel_y1(x, bm::policies::policy<>()) : NAN);
    BOTH("Boost", "k0", x > 0 ? bm::detail::bessel_k0(x) : NAN);
    BOTH("Boost", "k1", x > 0 ? bm::detail::bessel_k1(x) : NAN);
    BOTH("Boost", "tgamma", bm::tgamma(x)); BOTH("Boost", "digamma", bm::digamma(x));
    BOTH("Boost", "erf", bm::erf(x)); BOTH("Boost", "erfc", bm::erfc(x));
    BOTH("Boost", "erfinv", bm::erf_inv(x)); BOTH("Boost", "erfcinv", bm::erfc_inv(x));
}
#else
static void addBoost() {}
#endif

#if __has_include(<gsl/gsl_sf.h>)
#include <gsl/gsl_errno.h>
#include <gsl/gsl_sf.h>
static void addGSL() {
    gsl_set_error_handler_off();
#define GSL(function, f) BOTH("GSL", function, gsl_sf_##f(x))
    GSL("lgamma", lngamma); GSL("j0", bessel_J0); GSL("y0", bessel_Y0); GSL("i0", bessel_I0); GSL("i1", bessel_I1);
    GSL("j1", bessel_J1); GSL("y1", bessel_Y1); GSL("i0e", bessel_I0_scaled); GSL("i1e", bessel_I1_scaled);
    GSL("k0", bessel_K0); GSL("k1", bessel_K1); GSL("k0e", bessel_K0_scaled); GSL("k1e", bessel_K1_scaled);
    GSL("tgamma", gamma); GSL("rgamma", gammainv); GSL("digamma", psi); GSL("dawson", dawson);
}
#else
static void addGSL() {}
#endif

#if __has_include(<cerf.h>)
// Declared here because the header of libcerf 1.3 is not valid C++.
extern "C" {
double erfcx(double), erfi(double), dawson(double), voigt(double, double, double);
typedef __complex__ double OnPlane(__complex__ double);
OnPlane w_of_z, cerf, cerfc, cerfcx, cerfi, cdawson;
}
static void addCerf() {
#define PLANE_IN(function, T, f) ADD("libcerf", function, T, for (long i = 0; i < 2 * n; i += 2) { \
        __complex__ double z; __real__ z = xs[i]; __imag__ z = xs[i + 1]; \
        z = f(z); ys[i] = __real__ z; ys[i + 1] = __imag__ z; })
#define PLANE(function, f) PLANE_IN(function, double, f); PLANE_IN(function, float, f)
    BOTH("libcerf", "erfcx", erfcx(x)); BOTH("libcerf", "erfi", erfi(x)); BOTH("libcerf", "dawson", dawson(x));
    BOTH("libcerf", "voigt", voigt(x, params[0], params[1]));
    PLANE("faddeeva", w_of_z); PLANE("cerf", cerf); PLANE("cerfc", cerfc); PLANE("cerfcx", cerfcx);
    PLANE("cerfi", cerfi); PLANE("cdawson", cdawson);
}
#else
static void addCerf() {}
#endif

// peer returns the ith peer, or null after the last.
extern "C" const Peer *peer(int i) {
    if (peers.empty()) {
        addGlibc(); addMKL(); addSLEEF(); addBoost(); addGSL(); addCerf();
    }
    return i < (int)peers.size() ? &peers[i] : nullptr;
}
