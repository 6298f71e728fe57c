package main

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/isomath/isomath/specfn/pdf"
)

// A model is one density, as isomath and as RooFit write it.
type model struct {
	name    string
	density pdf.Density
	// factory has RooFit's factory expressions, with the parameters p0, p1, ….
	factory string
	params  []float64
	// A column's name starts with | if the density is conditional on it. An empty range stands for -1 and 1.
	columns []pdf.Observable
}

var p0, p1, p2, p3, p4, p5 = pdf.Param(0), pdf.Param(1), pdf.Param(2), pdf.Param(3), pdf.Param(4), pdf.Param(5)

// over returns a model of x from lo to hi.
func over(lo, hi float64, name, factory string, density func(x pdf.Observable) pdf.Density, params ...float64) model {
	x := pdf.Observable{Name: "x", Lo: lo, Hi: hi}
	return model{name, density(x), factory, params, []pdf.Observable{x}}
}

func (m model) with(columns ...pdf.Observable) model {
	m.columns = append(m.columns, columns...)
	return m
}

type (
	observable = pdf.Observable
	density    = pdf.Density
)

// timedModels are those that the speed is judged by.
func timedModels() []model {
	const mix = ";Exponential::b(x,p0);SUM::model(p1*s,b)"
	return []model{
		over(60, 120, "Gaussian + exponential", "Gaussian::s(x,p2,p3)"+mix,
			func(x observable) density { return pdf.Mix(p1, x.Gaussian(p2, p3), x.Exponential(p0)) }, -0.03, 0.5, 91, 3),
		over(60, 120, "Crystal Ball + exponential", "CBShape::s(x,p2,p3,p4,p5)"+mix,
			func(x observable) density { return pdf.Mix(p1, x.CBShape(p2, p3, p4, p5), x.Exponential(p0)) }, -0.03, 0.5, 91, 3, 1.5, 3),
		over(60, 120, "Voigtian + exponential", "Voigtian::s(x,p2,p3,p4)"+mix,
			func(x observable) density { return pdf.Mix(p1, x.Voigtian(p2, p3, p4), x.Exponential(p0)) }, -0.03, 0.5, 91.19, 2.5, 2),
		over(-2, 15, "Gaussian-smeared decay", "GaussModel::r(x,p1,p2);Decay::model(x,p0,r,SingleSided)",
			func(x observable) density { return x.Decay(pdf.SingleSided, pdf.Decay{Tau: p0, Mean: p1, Sigma: p2}) }, 1.5, 0.1, 0.4),
	}
}

// otherModels have every other shape and way of combining them.
func otherModels() []model {
	one, errors := pdf.Const(1), pdf.Observable{Name: "|e", Lo: 0.5, Hi: 2}
	decay := pdf.Decay{Tau: p0, DeltaM: p1, DeltaGamma: p2, Cosh: one, Sinh: p3, Cos: p4, Sin: p5}
	smeared := decay
	smeared.Mean, smeared.Sigma = pdf.Const(0.1), pdf.Const(0.4)
	const bDecay = "BDecay::model(x,p0,p2,1,p3,p4,p5,p1,r,DoubleSided)"
	mixing := func(d pdf.Decay) func(x observable) density {
		return func(x observable) density {
			return x.BMixDecay(pdf.DoubleSided, d, "mix", "tag", p2, p3)
		}
	}
	const bMix = "BMixDecay::model(x,mix,tag,p0,p1,p2,p3,r,DoubleSided)"
	states := []pdf.Observable{{Name: "mix"}, {Name: "tag"}}
	y := pdf.Observable{Name: "y", Lo: 0, Hi: 5}
	return []model{
		over(5.2, 5.29, "Argus", "ArgusBG::model(x,p0,p1,p2)", func(x observable) density { return x.ArgusBG(p0, p1, p2) }, 5.291, -20, 0.5),
		over(0, 10, "Bernstein", "Bernstein::model(x,{p0,p1,p2,p3})", func(x observable) density { return x.Bernstein(p0, p1, p2, p3) }, 1, 0.2, 3, 0.5),
		over(-5, 8, "BifurGauss", "BifurGauss::model(x,p0,p1,p2)", func(x observable) density { return x.BifurGauss(p0, p1, p2) }, 0.5, 1, 2),
		over(60, 120, "BreitWigner", "BreitWigner::model(x,p0,p1)", func(x observable) density { return x.BreitWigner(p0, p1) }, 91, 2.5),
		over(-6, 6, "Bukin", "BukinPdf::model(x,p0,p1,p2,p3,p4)", func(x observable) density { return x.Bukin(p0, p1, p2, p3, p4) }, 0.5, 1, -0.2, -0.1, 0.02),
		over(-5, 15, "CBShape", "CBShape::model(x,p0,p1,p2,p3)", func(x observable) density { return x.CBShape(p0, p1, p2, p3) }, 0.5, 1, -1.2, 2),
		over(0, 10, "Chebychev", "Chebychev::model(x,{p0,p1,p2})", func(x observable) density { return x.Chebychev(p0, p1, p2) }, 0.3, -0.2, 0.1),
		over(0, 30, "ChiSquare", "ChiSquarePdf::model(x,p0)", func(x observable) density { return x.ChiSquare(p0) }, 5),
		over(139.57, 160, "DstD0BG", "DstD0BG::model(x,p0,p1,p2,p3)", func(x observable) density { return x.DstD0BG(p0, p1, p2, p3) }, 139.5, 3, 0.5, -0.5),
		over(0, 3, "ExpPoly", "LegacyExpPoly::model(x,{p0,p1,p2},0)", func(x observable) density { return x.ExpPoly(p0, p1, p2) }, 0.3, 1, -0.7),
		over(0, 100, "Exponential", "Exponential::model(x,p0)", func(x observable) density { return x.Exponential(p0) }, -0.05),
		over(1, 30, "Gamma", "Gamma::model(x,p0,p1,p2)", func(x observable) density { return x.Gamma(p0, p1, p2) }, 3, 2, 0.5),
		over(-5, 5, "Gaussian", "Gaussian::model(x,p0,p1)", func(x observable) density { return x.Gaussian(p0, p1) }, 0.5, 1.5),
		over(-10, 10, "Johnson", "Johnson::model(x,p0,p1,p2,p3)",
			func(x observable) density { return x.Johnson(p0, p1, p2, p3, pdf.Const(-10)) }, 0.5, 1.5, 0.5, 1.5),
		over(-5, 150, "Landau", "Landau::model(x,p0,p1)", func(x observable) density { return x.Landau(p0, p1) }, 0.5, 1.5),
		over(0.1, 20, "Lognormal", "Lognormal::model(x,p0,p1)", func(x observable) density { return x.Lognormal(p0, p1) }, 3, 0.5),
		over(0.1, 20, "LognormalStandard", "Lognormal::model(x,p0,p1,1)", func(x observable) density { return x.LognormalStandard(p0, p1) }, 1, 0.7),
		over(-10, 3, "Novosibirsk", "Novosibirsk::model(x,p0,p1,p2)", func(x observable) density { return x.Novosibirsk(p0, p1, p2) }, 0.5, 1, 0.2),
		over(0, 40, "Poisson", "Poisson::model(x,p0)", func(x observable) density { return x.Poisson(p0) }, 12),
		over(0, 10, "Polynomial", "Polynomial::model(x,{p0,p1})", func(x observable) density { return x.Polynomial(one, p0, p1) }, -0.2, 0.03),
		over(1, 10, "Power", "PowerSum::model(x,{p0,p2},{p1,p3})", func(x observable) density { return x.Power(p0, p1, p2, p3) }, 2, -1.5, 0.1, 0.5),
		over(60, 120, "Voigtian", "Voigtian::model(x,p0,p1,p2)", func(x observable) density { return x.Voigtian(p0, p1, p2) }, 91, 2.5, 2),
		over(-10, 10, "Decay", "TruthModel::r(x);Decay::model(x,p0,r,DoubleSided)",
			func(x observable) density { return x.Decay(pdf.DoubleSided, pdf.Decay{Tau: p0}) }, 1.5),
		over(-8, 10, "B decay", "TruthModel::r(x);"+bDecay, func(x observable) density { return x.Decay(pdf.DoubleSided, decay) }, 1.5, 0.5, 0.1, 0.3, 0.4, -0.2),
		over(-8, 10, "B decay, smeared", "GaussModel::r(x,0.1,0.4);"+bDecay,
			func(x observable) density { return x.Decay(pdf.DoubleSided, smeared) }, 1.5, 0.5, 0.1, 0.3, 0.4, -0.2),
		over(-10, 10, "B mixing", "TruthModel::r(x);"+bMix, mixing(pdf.Decay{Tau: p0, DeltaM: p1}), 1.5, 0.5, 0.2, 0.05).with(states...),
		over(-10, 10, "B mixing, smeared", "GaussModel::r(x,0,p4);"+bMix, mixing(pdf.Decay{Tau: p0, DeltaM: p1, Sigma: p4}), 1.5, 0.5, 0.2, 0.05, 0.4).with(states...),
		over(-3, 15, "Decay, per-event errors", "GaussModel::r(x,0,p1,1,e);Decay::model(x,p0,r,SingleSided)",
			func(x observable) density {
				return x.Decay(pdf.SingleSided, pdf.Decay{Tau: p0, Sigma: p1.Times(pdf.Column("e"))})
			}, 1.5, 0.4).with(errors),
		over(-5, 5, "Gaussian × exponential in 2D", "Gaussian::a(x,p0,p1);Exponential::b(y,p2);PROD::model(a,b)",
			func(x observable) density { return pdf.Product(x.Gaussian(p0, p1), y.Exponential(p2)) }, 0.5, 1.5, -0.7).with(y),
		over(-5, 5, "Gaussian × polynomial", "Gaussian::a(x,p0,p1);Polynomial::b(x,{p2});PROD::model(a,b)",
			func(x observable) density { return pdf.Product(x.Gaussian(p0, p1), x.Polynomial(one, p2)) }, 0.5, 1.5, 0.1),
	}
}

// sample returns n fresh events and their likelihood.
func (m model) sample(n int) (pdf.Events, *pdf.NLL, error) {
	events, err := m.generate(n, newRandom())
	if err != nil {
		return nil, nil, err
	}
	nll, err := pdf.NewNLL(m.density, events, nil)
	return events, nll, err
}

// generate draws n events from the model by rejection, in a bounded number of candidates at a time.
func (m model) generate(n int, random *rand.Rand) (pdf.Events, error) {
	events, candidates, p := pdf.Events{}, pdf.Events{}, make([]float64, 1<<16)
	for top, count := 0.0, 0; count < n; {
		for _, x := range m.columns {
			column := make([]float64, len(p))
			for i := range column {
				if column[i] = x.Lo + (x.Hi-x.Lo)*random.Float64(); x.Lo == x.Hi {
					column[i] = float64(2*random.IntN(2) - 1)
				}
			}
			candidates[strings.TrimPrefix(x.Name, "|")] = column
		}
		if err := m.density.Value().Eval(p, m.params, candidates); err != nil {
			return nil, err
		}
		top = max(top, slices.Max(p))
		for i := 0; i < len(p) && count < n; i++ {
			if random.Float64()*top < p[i] {
				count++
				for name, column := range candidates {
					events[name] = append(events[name], column[i])
				}
			}
		}
	}
	return events, nil
}
