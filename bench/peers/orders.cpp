// The peers of the Bessel functions of any order.
#define ORDER ((int)params[0])
#define NU ((decltype(x))params[0])

static void addOrdersGlibc() {
    EACH("glibc", "jn", double, jn(ORDER, x)); EACH("glibc", "jn", float, jnf(ORDER, x));
    EACH("glibc", "yn", double, yn(ORDER, x)); EACH("glibc", "yn", float, ynf(ORDER, x));
}

#if __has_include(<mkl_vml.h>)
static void addOrdersMKL() {
#define ORDER_MODE(library, function, F, mode) \
    ADD(library, function, double, vmd##F(n, xs, params[0], ys, mode | VML_ERRMODE_IGNORE)); \
    ADD(library, function, float, vms##F(n, xs, params[0], ys, mode | VML_ERRMODE_IGNORE))
    ORDER_MODE("MKL HA", "jn", Jn, VML_HA); ORDER_MODE("MKL LA", "jn", Jn, VML_LA);
    ORDER_MODE("MKL HA", "yn", Yn, VML_HA); ORDER_MODE("MKL LA", "yn", Yn, VML_LA);
}
#else
static void addOrdersMKL() {}
#endif

#if __has_include(<boost/math/special_functions.hpp>)
#include <boost/math/special_functions/bessel.hpp>
static void addOrdersBoost() {
    namespace bm = boost::math;
    BOTH("Boost", "jn", bm::cyl_bessel_j(ORDER, x)); BOTH("Boost", "yn", bm::cyl_neumann(ORDER, x));
    BOTH("Boost", "in", bm::cyl_bessel_i(ORDER, x)); BOTH("Boost", "kn", bm::cyl_bessel_k(ORDER, x));
    BOTH("Boost", "jv", bm::cyl_bessel_j(NU, x)); BOTH("Boost", "yv", bm::cyl_neumann(NU, x));
    BOTH("Boost", "iv", bm::cyl_bessel_i(NU, x)); BOTH("Boost", "kv", bm::cyl_bessel_k(NU, x));
}
#else
static void addOrdersBoost() {}
#endif

#if __has_include(<gsl/gsl_sf.h>)
#include <gsl/gsl_errno.h>
#include <gsl/gsl_sf.h>
static void addOrdersGSL() {
    gsl_set_error_handler_off();
#define GSL_ORDER(function, f, order) BOTH("GSL", function, gsl_sf_bessel_##f(order, x))
    GSL_ORDER("jn", Jn, ORDER); GSL_ORDER("yn", Yn, ORDER); GSL_ORDER("in", In, ORDER); GSL_ORDER("kn", Kn, ORDER);
    GSL_ORDER("jv", Jnu, NU); GSL_ORDER("yv", Ynu, NU); GSL_ORDER("iv", Inu, NU); GSL_ORDER("kv", Knu, NU);
    GSL_ORDER("ive", Inu_scaled, NU); GSL_ORDER("kve", Knu_scaled, NU);
#define GSL_ALL(f) ADD("GSL", #f "All", double, gsl_sf_bessel_##f##_array(0, n - 1, params[0], ys))
    GSL_ALL(Jn); GSL_ALL(Yn); GSL_ALL(In); GSL_ALL(Kn);
}
#else
static void addOrdersGSL() {}
#endif

REGISTER(orders, addOrdersGlibc(), addOrdersMKL(), addOrdersBoost(), addOrdersGSL());
