package page

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// An svg is a canvas for inline SVG that is about a tenth the size of package vgsvg's, so that hundreds
// of plots fit in a page. It draws only what those need: straight lines, dots and level text, at whole units.
// Black becomes the colour of the page's text.
type svg struct {
	b      strings.Builder
	height vg.Length
	colour color.Color
	dashed bool
	// pen is the attributes of the path that is open, if one is.
	pen string
}

// inline draws a plot as an SVG element that is described by label.
func inline(label string, width, height vg.Length, build func(dotter) *plot.Plot) template.HTML {
	s := &svg{height: height, colour: color.Black}
	fmt.Fprintf(&s.b, `<svg viewBox="0 0 %.0f %.0f" role="img" aria-label="%s">`, width, height, html.EscapeString(label))
	build(s.dots).Draw(draw.Crop(draw.NewCanvas(s, width, height), 2, -4, 2, -4))
	s.lift()
	return template.HTML(s.b.String() + "</svg>")
}

func (s *svg) place(p vg.Point) image.Point {
	return image.Pt(int(math.Round(float64(p.X))), int(math.Round(float64(s.height-p.Y))))
}

// lift ends the open path.
func (s *svg) lift() {
	if s.pen != "" {
		s.b.WriteString(`"/>`)
	}
	s.pen = ""
}

// use opens a path with the given attributes, unless it is open already.
func (s *svg) use(pen string) {
	if pen != s.pen {
		s.lift()
		s.pen = pen
		fmt.Fprintf(&s.b, `<path %s d="`, pen)
	}
}

func css(c color.Color) string {
	rgb := color.NRGBAModel.Convert(c).(color.NRGBA)
	return fmt.Sprintf("#%02x%02x%02x", rgb.R, rgb.G, rgb.B)
}

func (s *svg) dots(_ draw.Canvas, style dotStyle, points []vg.Point) {
	if len(points) == 0 {
		return
	}
	class := "dot"
	if style.square {
		class = "tile"
	}
	s.lift()
	s.use(fmt.Sprintf(`class=%s stroke="%s" stroke-width="%.1f"`, class, css(style.colour), style.size))
	places := make([]image.Point, len(points))
	for i, p := range points {
		places[i] = s.place(p)
	}
	// In this order, most steps from one dot to the next have one digit.
	slices.SortFunc(places, func(a, b image.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
	var at image.Point
	for _, p := range places {
		fmt.Fprintf(&s.b, "m%d %dh0", p.X-at.X, p.Y-at.Y)
		at = p
	}
	s.lift()
}

func (s *svg) Stroke(path vg.Path) {
	switch {
	case s.dashed:
		s.use("class=limit")
	case s.colour == faint:
		s.use("class=grid")
	default:
		s.use("class=axis")
	}
	for _, step := range path {
		p, verb := s.place(step.Pos), 'L'
		if step.Type == vg.MoveComp {
			verb = 'M'
		}
		fmt.Fprintf(&s.b, "%c%d %d", verb, p.X, p.Y)
	}
}

func (s *svg) FillString(_ font.Face, at vg.Point, text string) {
	s.lift()
	p := s.place(at)
	fmt.Fprintf(&s.b, "<text x=%d y=%d>%s</text>", p.X, p.Y, html.EscapeString(text))
}

func (s *svg) SetColor(c color.Color)                       { s.colour = c }
func (s *svg) SetLineDash(pattern []vg.Length, _ vg.Length) { s.dashed = len(pattern) > 0 }

func (*svg) SetLineWidth(vg.Length)              {}
func (*svg) Rotate(float64)                      {}
func (*svg) Translate(vg.Point)                  {}
func (*svg) Scale(float64, float64)              {}
func (*svg) Push()                               {}
func (*svg) Pop()                                {}
func (*svg) Fill(vg.Path)                        {}
func (*svg) DrawImage(vg.Rectangle, image.Image) {}
