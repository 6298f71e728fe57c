// The peers of the special functions of fixed order.
static void addGlibc() {
    GLIBC(lgamma); GLIBC(j0); GLIBC(y0); GLIBC(j1); GLIBC(y1); GLIBC(tgamma); GLIBC(erf); GLIBC(erfc);
}

#if __has_include(<mkl_vml.h>)
static void addMKL() {
    MKL("erfcx", Erfcx); MKL("lgamma", LGamma); MKL("j0", J0); MKL("y0", Y0); MKL("i0", I0); MKL("i1", I1);
    MKL("j1", J1); MKL("y1", Y1); MKL("tgamma", TGamma);
    MKL("erf", Erf); MKL("erfc", Erfc); MKL("erfinv", ErfInv); MKL("erfcinv", ErfcInv);
    MKL("normcdf", CdfNorm); MKL("normcdfinv", CdfNormInv);
}
#else
static void addMKL() {}
#endif

#if __has_include(<sleef.h>)
static void addSLEEF() {
    SLEEF(lgamma, u10); SLEEF(tgamma, u10); SLEEF(erf, u10); SLEEF(erfc, u15);
}
#else
static void addSLEEF() {}
#endif

#if __has_include(<boost/math/special_functions.hpp>)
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

REGISTER(special, addGlibc(), addMKL(), addSLEEF(), addBoost(), addGSL(), addCerf());
