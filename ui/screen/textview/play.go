package textview

import (
	"slices"
	"time"

	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/workspace"
)

// speed is in characters a second.
var speed = workspace.Setting[int]{Name: "text.speed", Default: 30}

var speeds = []int{2, 4, 8, 15, 30, 60, 120, 240, 480}

const frameTime = time.Second / 60

// player moves the cursor by the clock. No timer runs while it is paused.
type player struct {
	playing bool
	run     int       // tells the ticks of this play from those of an earlier one
	played  time.Time // up to which the cursor has moved
}

func (v *View) playActions() []kit.Action {
	playing := func() bool { return v.player.playing }
	return []kit.Action{
		{Key: keys.Mark, Hint: "play", Help: "Play the text through the chart", Do: v.play,
			Unavailable: kit.Unless(func() bool { return !playing() }, "it is playing")},
		{Key: keys.Mark, Hint: "pause", Help: "Pause", Do: v.pause,
			Unavailable: kit.Unless(playing, "it is not playing")},
		{Key: keys.Back, Help: "Pause", Do: v.pause, Unavailable: kit.Unless(playing, "it is not playing")},
		{Key: keys.Slower, Hint: v.speedHint(), Help: "Play slower", Do: func() { v.changeSpeed(-1) }},
		{Key: keys.Faster, Hint: v.speedHint(), Help: "Play faster", Do: func() { v.changeSpeed(1) }},
	}
}

func (v *View) speedHint() string {
	if v.player.playing {
		return "speed"
	}
	return ""
}

func (v *View) speed() int { return max(speeds[0], min(speed.Of(v.host.State), slices.Max(speeds))) }

func (v *View) changeSpeed(by int) {
	at, _ := slices.BinarySearch(speeds, v.speed())
	chosen := speeds[max(0, min(at+by, len(speeds)-1))]
	speed.Set(v.host.Workspace, chosen)
	if !v.player.playing {
		v.host.Say("space plays at " + say.Count(chosen, "character") + " a second")
	}
}

func (v *View) play() {
	v.anchor, v.player = nil, player{playing: true, run: v.player.run + 1, played: time.Now()}
	v.tick(v.player.run)
}

func (v *View) pause() { v.player.playing = false }

// tick moves on by as many characters as are due, and sleeps until the next one is, or for a frame.
func (v *View) tick(run int) {
	p := &v.player
	if run != p.run || !p.playing {
		return
	}
	// After a stall, such as a suspended process, play on from where it stopped.
	const longestStall = time.Second
	now, each := time.Now(), time.Second/time.Duration(v.speed())
	if now.Sub(p.played) > longestStall {
		p.played = now.Add(-each)
	}
	p.playing = v.host.Top() == kit.Screen(v)
	for ; p.playing && now.Sub(p.played) >= each; p.played = p.played.Add(each) {
		var at place
		at, p.playing = v.page.step(v.cursor, 1)
		v.goTo(at)
	}
	if p.playing {
		due := each * max(1, (frameTime+time.Microsecond)/each)
		v.host.After(p.played.Add(due).Sub(now), func() { v.tick(run) })
	}
}
