; Plays a ProTracker module. CIA-A's timer A gives the ticks, so the tempo is exact. Timer B gives the
; two waits that a new note needs, for its channel to stop and then to start, so the CPU never spins.

	include	"kernel.i"

CHANNELS	= 4
ROWS		= 64
SAMPLES		= 31
NOTES		= 36
MAX_VOLUME	= 64
MIN_PERIOD	= 113
MAX_PERIOD	= 856
FIRST_TEMPO	= 32			; a smaller number after F is a speed
TEMPO_CLOCK	= 1773447		; over the tempo, it gives a tick on PAL
DMA_WAIT	= 400			; longer than two samples of the lowest note

CIAB_LED	= 1			; the filter is on while this bit of port A is low
CIAICRB_TA	= 0
CIAICRB_TB	= 1

ac_len		= aud0len-aud0lc
ac_per		= aud0per-aud0lc
ac_vol		= aud0vol-aud0lc

	rsreset				; a sample in the module; lengths are in words
header_name	rs.b	22
header_length	rs.w	1
header_finetune	rs.b	1
header_volume	rs.b	1
header_loop	rs.w	1
header_loop_length rs.w	1
HEADER_SIZE	rs.b	0

	rsset	20
module_headers	rs.b	SAMPLES*HEADER_SIZE
module_length	rs.b	2
module_orders	rs.b	128+4
module_patterns	rs.b	0

	rsreset				; a sample as Music_Init leaves it, over its name
sample_start	rs.l	1
sample_length	rs.w	1
sample_loop	rs.l	1
sample_loop_length rs.w	1
sample_tuning	rs.w	1		; what its periods are multiplied by, in 32,768ths
sample_volume	rs.w	1

	rsreset
wave_argument	rs.b	1		; the speed and the depth
wave_phase	rs.b	1
wave_shape	rs.b	1
WAVE_SIZE	rs.b	0

SHAPEB_RAMP	= 0
SHAPEB_SQUARE	= 1
SHAPEB_RUNS_ON	= 2			; through a new note

	rsreset
cell_note	rs.b	1		; a cell as Music_Init leaves it: twice the note, from 1
cell_sample	rs.b	1
cell_command	rs.b	1		; twice the command; E0 to EF are 16 to 31
cell_argument	rs.b	1
voice_sample	rs.l	1
voice_registers	rs.l	1
voice_bit	rs.w	1
voice_tuning	rs.w	1
voice_note	rs.w	1		; 0 once the period has slid
voice_period	rs.w	1
voice_volume	rs.w	1
voice_target	rs.w	1		; of a glide
voice_glide	rs.w	1
voice_offset	rs.w	1
voice_vibrato	rs.b	WAVE_SIZE
voice_tremolo	rs.b	WAVE_SIZE
voice_glissando	rs.w	1
voice_loop_row	rs.w	1
voice_loops	rs.w	1
voice_start	rs.l	1		; where a note begins, which command 9 moves
voice_length	rs.w	1
voice_inverting	rs.b	1		; what EF adds to the next each tick
voice_inverted	rs.b	1		; a byte of the loop is inverted when this reaches 128
voice_byte	rs.l	1		; the last, from the start of the loop
VOICE_SIZE	rs.b	0

GLIDE		= 2*$3
GLIDE_AND_FADE	= 2*$5
OFFSET		= 2*$9
EXTENDED	= $e
FINETUNE	= 2*($10+$5)
LATE_NOTE	= 2*($10+$d)
FINE_COMMANDS	= (1<<$1|1<<$2|1<<$a|1<<$b)<<$10

	section	code

; a0 = the module up to its samples, d6 = its size, a1 = the samples, in chip memory. Rewrites the
; module in a form that is quicker to play. The disk builder has put its loops and volumes in range.
Music_Init::
	move.l	a0,Module
	lea	module_headers(a0),a2
	moveq	#SAMPLES-1,d7
.sample	bsr	PrepareSample
	lea	HEADER_SIZE(a2),a2
	dbf	d7,.sample

	lea	module_patterns(a0),a2
	add.l	d6,a0
.cell	tst.l	(a2)
	beq	.next
	bsr	PrepareCell
.next	addq.l	#4,a2
	cmp.l	a0,a2
	blo	.cell
	rts

; a2 = the header. Moves a1 past the sample.
PrepareSample:
	moveq	#0,d0
	move.w	header_length(a2),d0
	moveq	#0,d1
	move.w	header_loop(a2),d1
	move.w	header_loop_length(a2),d2
	move.l	a1,sample_start(a2)
	move.w	d0,sample_length(a2)
	bne	.loop
	move.l	#Silence,sample_start(a2)
	move.w	#1,sample_length(a2)
.loop	lea	Silence(pc),a3
	cmp.w	#1,d2
	bls	.store
	lea	(a1,d1.l),a3
	add.l	d1,a3
	tst.w	d1
	beq	.store			; a loop from the start follows the whole sample
	add.w	d2,d1
	move.w	d1,sample_length(a2)
.store	move.l	a3,sample_loop(a2)
	move.w	d2,sample_loop_length(a2)
	add.l	d0,a1
	add.l	d0,a1
	moveq	#15,d0
	and.b	header_finetune(a2),d0
	add.w	d0,d0
	lea	Tunings(pc),a3
	move.w	(a3,d0.w),sample_tuning(a2)
	move.b	header_volume(a2),d0
	move.w	d0,sample_volume(a2)
	rts

; Rewrites the cell at a2.
PrepareCell:
	move.w	(a2),d0
	move.b	2(a2),d1
	moveq	#$10,d2
	and.b	(a2),d2
	lsr.b	#4,d1
	or.b	d1,d2
	move.b	d2,cell_sample(a2)
	moveq	#0,d1
	and.w	#$fff,d0
	beq	.note
	lea	Periods(pc),a3
.higher	addq.w	#2,d1
	cmp.w	(a3)+,d0
	bhs	.note
	cmp.w	#2*NOTES,d1
	bne	.higher
.note	move.b	d1,cell_note(a2)
	moveq	#15,d0
	and.b	2(a2),d0
	cmp.b	#EXTENDED,d0
	bne	.command
	move.b	cell_argument(a2),d0
	lsr.b	#4,d0
	add.b	#16,d0
	and.b	#15,cell_argument(a2)
.command
	add.b	d0,d0
	move.b	d0,cell_command(a2)
	rts

Music_Start::
	lea	CIAA,a0
	bset	#CIAB_LED,ciapra(a0)
	move.b	#0,ciacra(a0)
	move.b	#0,ciacrb(a0)
	move.b	#DMA_WAIT&255,ciatblo(a0)
	move.b	#DMA_WAIT>>8,ciatbhi(a0)
	moveq	#125,d0
	bsr	SetTempo
	tst.b	ciaicr(a0)
	move.b	#$80|1<<CIAICRB_TA|1<<CIAICRB_TB,ciaicr(a0)
	move.b	#CIACRF_START|CIACRF_LOAD,ciacra(a0)
	rts

Music_Stop::
	move.b	#1<<CIAICRB_TA|1<<CIAICRB_TB,CIAA+ciaicr
	move.b	#0,CIAA+ciacra
	clr.w	Starting
	move.w	#DMAF_AUDIO,CUSTOM+dmacon
	rts

; For the level 2 interrupt. Keeps every register.
Music_Interrupt::
	move.l	d0,-(sp)
	move.b	CIAA+ciaicr,d0
	move.w	#INTF_PORTS,CUSTOM+intreq
	btst	#CIAICRB_TB,d0
	beq	.tick
	bsr	ContinueNotes
.tick	btst	#CIAICRB_TA,d0
	beq	.done
	movem.l	d1-d2/a0-a4,-(sp)
	bsr	Tick
	movem.l	(sp)+,d1-d2/a0-a4
	tst.w	Starting
	beq	.done
	move.b	#CIA_ONCE,CIAA+ciacrb
.done	move.l	(sp)+,d0
	rts

; After the first wait the new notes start. After the second, Paula has taken their addresses and can
; be given their loops.
ContinueNotes:
	tst.w	Starting
	beq	.loops
	or.w	#DMAF_SETCLR,Starting
	move.w	Starting(pc),CUSTOM+dmacon
	clr.w	Starting
	move.b	#CIA_ONCE,CIAA+ciacrb
	rts
.loops	move.l	a0,-(sp)
.n	set	0
	rept	CHANNELS
	move.l	Voices+.n*VOICE_SIZE+voice_sample(pc),a0
	addq.l	#sample_loop,a0
	move.l	(a0)+,CUSTOM+aud0lc+.n*16
	move.w	(a0),CUSTOM+aud0len+.n*16
.n	set	.n+1
	endr
	move.l	(sp)+,a0
	rts

; ---- The score. a2 = a voice, a3 = its registers, a4 = the cells of a row.

Tick:
	lea	Voices(pc),a2
	lea	Count(pc),a0
	addq.w	#1,(a0)
	move.w	(a0),d0
	cmp.w	Speed(pc),d0
	blo	Between
	clr.w	(a0)
	subq.w	#1,Held
	bpl	Repeat
	clr.w	Held
	bsr	FindRow
	rept	CHANNELS
	bsr	PlayCell
	lea	VOICE_SIZE(a2),a2
	endr
	rts

; A row that is held has its fine slides and fades again.
Repeat:
	moveq	#CHANNELS-1,d2
.voice	move.b	cell_command(a2),d0
	lsr.b	#1,d0
	move.l	#FINE_COMMANDS,d1
	btst	d0,d1
	beq	.next
	lea	RowCommands(pc),a0
	bsr	RunCommand
.next	lea	VOICE_SIZE(a2),a2
	dbf	d2,.voice
	lea	Voices(pc),a2

Between:
	moveq	#CHANNELS-1,d2
.voice	tst.b	voice_inverting(a2)
	beq	.command
	bsr	Invert
.command
	tst.w	cell_command(a2)
	beq	.next
	lea	TickCommands(pc),a0
	bsr	RunCommand
.next	lea	VOICE_SIZE(a2),a2
	dbf	d2,.voice
	rts

; Returns a4. Row and Position move on here, by the jumps that the row before asked for.
FindRow:
	move.l	Module(pc),a4
	movem.w	Position(pc),d0-d1	; and Row
	addq.w	#1,d1
	cmp.w	#ROWS,d1
	blo	.jumps
	moveq	#0,d1
	addq.w	#1,d0
.jumps	tst.l	NextPosition		; and NextRow
	beq	.wrap
	movem.w	NextPosition(pc),d0-d1
	clr.l	NextPosition
	subq.w	#1,d0
.wrap	cmp.b	module_length(a4),d0
	blo	.found
	moveq	#0,d0
.found	movem.w	d0-d1,Position
	lea	module_orders(a4),a4
	move.b	(a4,d0.w),d0
	lsl.w	#6,d0
	add.w	d1,d0
	lsl.l	#4,d0
	add.l	d0,a4
	lea	module_patterns-module_orders(a4),a4
	rts

PlayCell:
	move.l	(a4)+,d0
	move.w	cell_command(a2),d1
	move.l	d0,(a2)
	bne	.play
	tst.w	d1			; which may have left the period or the volume off its mark
	beq	.done
.play	move.l	voice_registers(a2),a3
	moveq	#0,d0
	move.b	cell_sample(a2),d0
	beq	.note
	bsr	TakeSample
.note	tst.b	cell_note(a2)
	beq	.set
	cmp.b	#LATE_NOTE,cell_command(a2)
	beq	.command
	bsr	TakeNote
.set	move.l	voice_period(a2),ac_per(a3) ; and the volume
.command
	lea	RowCommands(pc),a0
	tst.w	cell_command(a2)
	bne	RunCommand
.done	rts

TakeSample:
	mulu	#HEADER_SIZE,d0
	move.l	Module(pc),a0
	lea	module_headers-HEADER_SIZE(a0,d0.w),a0
	move.l	a0,voice_sample(a2)
	move.l	sample_start(a0),voice_start(a2)
	move.w	sample_length(a0),voice_length(a2)
	clr.l	voice_byte(a2)
	move.w	sample_tuning(a0),voice_tuning(a2)
	move.w	sample_volume(a0),voice_volume(a2)
	move.l	sample_loop(a0),(a3)	; without a note, it follows the sample that is playing
	move.w	sample_loop_length(a0),ac_len(a3)
	rts

TakeNote:
	moveq	#0,d0
	cmp.b	#OFFSET,cell_command(a2)
	bne	.placed
	move.b	cell_argument(a2),d0
	bsr	Offset
	moveq	#0,d0
.placed	move.b	cell_command(a2),d1
	cmp.b	#FINETUNE,d1
	bne	.tuned
	move.b	cell_argument(a2),d0
	bsr	SetFinetune
.tuned	move.b	cell_note(a2),d0
	cmp.b	#GLIDE,d1
	beq	.glide
	cmp.b	#GLIDE_AND_FADE,d1
	beq	.glide
	move.w	d0,voice_note(a2)
	bsr	PeriodOf
	move.w	d0,voice_period(a2)
	btst	#SHAPEB_RUNS_ON,voice_vibrato+wave_shape(a2)
	bne	.tremolo
	clr.b	voice_vibrato+wave_phase(a2)
.tremolo
	btst	#SHAPEB_RUNS_ON,voice_tremolo+wave_shape(a2)
	bne	Strike
	clr.b	voice_tremolo+wave_phase(a2)
	bra	Strike
.glide	bsr	PeriodOf
	move.w	d0,voice_target(a2)
	rts

; Returns d1.w = the note at the voice's period, or the next above it. Keeps d0.
FindNote:
	move.w	voice_note(a2),d1
	bne	.done
	move.l	d0,-(sp)
.higher	addq.w	#2,d1
	move.w	d1,d0
	bsr	PeriodOf
	cmp.w	voice_period(a2),d0
	bls	.found
	cmp.w	#2*NOTES,d1
	bne	.higher
.found	move.w	d1,voice_note(a2)
	move.l	(sp)+,d0
.done	rts

; Returns d0.w = the period of the note d0.w in the voice's tuning.
PeriodOf:
	lea	Periods-2(pc),a0
	move.w	(a0,d0.w),d0
	mulu	voice_tuning(a2),d0
	add.l	#$4000,d0
	add.l	d0,d0
	swap	d0
	rts

; Stops the channel and gives it the start of the note.
Strike:
	move.w	voice_bit(a2),d0
	move.w	d0,CUSTOM+dmacon
	or.w	d0,Starting
	move.l	voice_start(a2),(a3)
	move.w	voice_length(a2),ac_len(a3)
	rts

; ---- The commands. Each gets its argument in d0.w, and keeps d2.

; a0 = a table of them.
RunCommand:
	move.l	voice_registers(a2),a3
	moveq	#0,d0
	move.b	cell_command(a2),d0
	add.w	(a0,d0.w),a0
	move.b	cell_argument(a2),d0
	jmp	(a0)

COMMANDS	macro			; table,four routines
	dc.w	\2-\1,\3-\1,\4-\1,\5-\1
	endm

RowCommands:
	COMMANDS RowCommands,Nothing,Nothing,Nothing,SetGlide
	COMMANDS RowCommands,SetVibrato,Nothing,Nothing,SetTremolo
	COMMANDS RowCommands,Nothing,Offset,Nothing,Jump
	COMMANDS RowCommands,SetVolume,Break,Nothing,SetSpeed
	COMMANDS RowCommands,Filter,SlideUp,SlideDown,SetGlissando
	COMMANDS RowCommands,ShapeVibrato,SetFinetune,Loop,ShapeTremolo
	COMMANDS RowCommands,Nothing,FirstRetrigger,Louder,Softer
	COMMANDS RowCommands,Cut,LateNote,Hold,SetInverting

TickCommands:
	COMMANDS TickCommands,Arpeggio,SlideUp,SlideDown,Glide
	COMMANDS TickCommands,Vibrato,GlideAndFade,VibratoAndFade,Tremolo
	COMMANDS TickCommands,Nothing,Nothing,Fade,Nothing
	COMMANDS TickCommands,Nothing,Nothing,Nothing,Nothing
	COMMANDS TickCommands,Nothing,Nothing,Nothing,Nothing
	COMMANDS TickCommands,Nothing,Nothing,Nothing,Nothing
	COMMANDS TickCommands,Nothing,Retrigger,Nothing,Nothing
	COMMANDS TickCommands,Cut,LateNote,Nothing,Nothing

Arpeggio:
	move.w	Count(pc),d1
.third	subq.w	#3,d1
	bpl	.third
	addq.w	#2,d1
	bmi	PutPeriod
	bne	.add
	lsr.w	#4,d0
.add	and.w	#15,d0
	add.w	d0,d0
PutInterval:
	bsr	FindNote
	add.w	d1,d0
	cmp.w	#2*NOTES,d0
	bls	.play
	moveq	#2*NOTES,d0
.play	bsr	PeriodOf
	move.w	d0,ac_per(a3)
Nothing:
	rts

SlideUp:
	neg.w	d0
	add.w	voice_period(a2),d0
	cmp.w	#MIN_PERIOD,d0
	bge	SetPeriod
	moveq	#MIN_PERIOD,d0
	bra	SetPeriod

SlideDown:
	add.w	voice_period(a2),d0
	cmp.w	#MAX_PERIOD,d0
	ble	SetPeriod
	move.w	#MAX_PERIOD,d0
SetPeriod:
	clr.w	voice_note(a2)
	move.w	d0,voice_period(a2)
PutPeriod:
	move.w	voice_period(a2),ac_per(a3)
	rts

SetGlide:
	tst.w	d0
	beq	Nothing
	move.w	d0,voice_glide(a2)
	rts

GlideAndFade:
	bsr	Fade
Glide:
	bsr	StepToTarget
	moveq	#0,d0
	tst.w	voice_glissando(a2)
	bne	PutInterval
	rts

StepToTarget:
	move.w	voice_target(a2),d1
	beq	Nothing
	move.w	voice_period(a2),d0
	cmp.w	d1,d0
	blt	.down
	sub.w	voice_glide(a2),d0
	cmp.w	d1,d0
	bgt	SetPeriod
	bra	.there
.down	add.w	voice_glide(a2),d0
	cmp.w	d1,d0
	blt	SetPeriod
.there	clr.w	voice_target(a2)
	move.w	d1,d0
	bra	SetPeriod

SetGlissando:
	move.w	d0,voice_glissando(a2)
	rts

SetFinetune:
	add.w	d0,d0
	lea	Tunings(pc),a0
	move.w	(a0,d0.w),voice_tuning(a2)
	rts

ShapeVibrato:
	move.b	d0,voice_vibrato+wave_shape(a2)
	rts

ShapeTremolo:
	move.b	d0,voice_tremolo+wave_shape(a2)
	rts

SetTremolo:
	lea	voice_tremolo(a2),a0
	bra	SetWave
SetVibrato:
	lea	voice_vibrato(a2),a0

; A speed or a depth of 0 stays as it was.
SetWave:
	moveq	#$0f,d1
	bsr	.half
	moveq	#-$10,d1
.half	move.b	d0,-(sp)
	and.b	d1,d0
	beq	.kept
	not.b	d1
	and.b	d1,(a0)
	or.b	d0,(a0)
.kept	move.b	(sp)+,d0
	rts

; Returns d0.w = the wave at a0, times its depth and shifted down by d1, and moves its phase on.
Wave:
	move.w	d1,-(sp)
	bsr	WaveHeight
	moveq	#15,d0
	and.b	(a0),d0
	mulu	d1,d0
	move.w	(sp)+,d1
	lsr.w	d1,d0
	btst	#5,wave_phase(a0)
	beq	.on
	neg.w	d0
.on	move.b	(a0),d1
	lsr.b	#4,d1
	add.b	d1,wave_phase(a0)
	rts

; Returns d1.w = how far the wave at a0 is from its middle, up to 255.
WaveHeight:
	move.w	#255,d1
	btst	#SHAPEB_SQUARE,wave_shape(a0)
	bne	.done
	moveq	#31,d1
	and.b	wave_phase(a0),d1
	btst	#SHAPEB_RAMP,wave_shape(a0)
	beq	.sine
	lsl.w	#3,d1
	btst	#5,wave_phase(a0)
	beq	.done
	not.b	d1
.done	rts
.sine	move.b	HalfSine(pc,d1.w),d1
	rts

HalfSine:
	dc.b	0,24,49,74,97,120,141,161,180,197,212,224,235,244,250,253
	dc.b	255,253,250,244,235,224,212,197,180,161,141,120,97,74,49,24

VibratoAndFade:
	bsr	Fade
Vibrato:
	lea	voice_vibrato(a2),a0
	moveq	#7,d1
	bsr	Wave
	add.w	voice_period(a2),d0
	move.w	d0,ac_per(a3)
	rts

Tremolo:
	lea	voice_tremolo(a2),a0
	moveq	#6,d1
	bsr	Wave
	add.w	voice_volume(a2),d0
	bra	PutVolume

; As in ProTracker, the start stays moved until a sample is named, and a row with a note moves it
; twice: before the note and after it.
Offset:
	lsl.w	#7,d0			; in words
	beq	.known
	move.w	d0,voice_offset(a2)
.known	move.w	voice_offset(a2),d0
	sub.w	d0,voice_length(a2)
	bls	.beyond
	add.l	d0,d0
	add.l	d0,voice_start(a2)
	rts
.beyond	move.w	#1,voice_length(a2)
	rts

SetInverting:
	move.b	InvertingSpeeds(pc,d0.w),voice_inverting(a2)
	beq	Nothing

; EF changes the sample itself: it walks round the loop, and turns each byte upside down.
Invert:
	move.b	voice_inverting(a2),d0
	add.b	d0,voice_inverted(a2)
	bpl	Nothing
	clr.b	voice_inverted(a2)
	move.l	voice_sample(a2),a0
	moveq	#0,d1
	move.w	sample_loop_length(a0),d1
	cmp.w	#1,d1
	bls	Nothing			; its loop is the silence that all samples share
	add.l	d1,d1
	move.l	voice_byte(a2),d0
	addq.l	#1,d0
	cmp.l	d1,d0
	blo	.invert
	moveq	#0,d0
.invert	move.l	d0,voice_byte(a2)
	move.l	sample_loop(a0),a0
	not.b	(a0,d0.l)
	rts

InvertingSpeeds:
	dc.b	0,5,6,7,8,10,11,13,16,19,22,26,32,43,64,128

Fade:
	cmp.w	#15,d0
	bls	Softer
	lsr.w	#4,d0
	bra	Louder
Softer:
	neg.w	d0
Louder:
	add.w	voice_volume(a2),d0
SetVolume:
	bsr	PutVolume
	move.w	d0,voice_volume(a2)
	rts

; Returns d0 within its limits.
PutVolume:
	cmp.w	#MAX_VOLUME,d0
	bls	.put
	sgt	d0
	and.w	#MAX_VOLUME,d0
.put	move.w	d0,ac_vol(a3)
	rts

Cut:
	sub.w	Count(pc),d0
	beq	SetVolume
	rts

LateNote:
	cmp.w	Count(pc),d0
	bne	Nothing
	tst.b	cell_note(a2)
	beq	Nothing
	bsr	TakeNote
	move.l	voice_period(a2),ac_per(a3)
	rts

FirstRetrigger:
	tst.b	cell_note(a2)
	bne	Nothing
Retrigger:
	moveq	#0,d1
	move.w	Count(pc),d1
	tst.w	d0
	beq	Nothing
	divu	d0,d1
	swap	d1
	tst.w	d1
	beq	Strike
	rts

Jump:
	addq.w	#1,d0
	move.w	d0,NextPosition
	clr.w	NextRow
	rts

Break:
	move.w	d0,d1			; its digits are decimal
	lsr.w	#4,d1
	mulu	#16-10,d1
	sub.w	d1,d0
	cmp.w	#ROWS,d0
	blo	.row
	moveq	#0,d0
.row	move.w	d0,NextRow
	tst.w	NextPosition
	bne	Nothing
	move.w	Position(pc),NextPosition
	addq.w	#2,NextPosition
	rts

Loop:
	tst.w	d0
	bne	.end
	move.w	Row(pc),voice_loop_row(a2)
	rts
.end	subq.w	#1,voice_loops(a2)
	beq	Nothing
	bpl	.again
	move.w	d0,voice_loops(a2)
.again	move.w	voice_loop_row(a2),NextRow
	move.w	Position(pc),NextPosition
	addq.w	#1,NextPosition
	rts

Hold:
	move.w	d0,Held
	rts

Filter:
	bclr	#CIAB_LED,CIAA+ciapra
	lsr.w	#1,d0
	bcc	Nothing
	bset	#CIAB_LED,CIAA+ciapra
	rts

SetSpeed:
	cmp.w	#FIRST_TEMPO,d0
	bhs	SetTempo
	move.w	d0,Speed
	beq	Music_Stop
	rts

; The timer takes it up after the tick that is running, as in ProTracker.
SetTempo:
	move.l	#TEMPO_CLOCK,d1
	divu	d0,d1
	move.b	d1,CIAA+ciatalo
	lsr.w	#8,d1
	move.b	d1,CIAA+ciatahi
	rts

Periods:
	dc.w	856,808,762,720,678,640,604,570,538,508,480,453
	dc.w	428,404,381,360,339,320,302,285,269,254,240,226
	dc.w	214,202,190,180,170,160,151,143,135,127,120,113

; Finetunes of 0 to 7 and of -8 to -1 eighths of a semitone.
Tunings:
	dc.w	32768,32532,32298,32066,31835,31606,31379,31153
	dc.w	34716,34467,34219,33973,33728,33486,33245,33005

VOICE	macro				; channel
	dc.l	0,NoSample,CUSTOM+aud0lc+16*\1
	dc.w	1<<\1,32768,0,MAX_PERIOD
	dcb.b	voice_start-voice_volume,0
	dc.l	Silence
	dc.w	1
	dcb.b	VOICE_SIZE-voice_inverting,0
	endm

Voices:	VOICE	0
	VOICE	1
	VOICE	2
	VOICE	3

NoSample:
	dc.l	Silence
	dc.w	1
	dc.l	Silence
	dc.w	1,32768,0

Module:		dc.l	0
Position:	dc.w	0
Row:		dc.w	-1
NextPosition:	dc.w	0		; plus 1, or 0 if there is no jump
NextRow:	dc.w	0
Speed:		dc.w	6		; ticks in a row
Count:		dc.w	6		; the tick within it
Held:		dc.w	0		; times that it is still to repeat
Starting:	dc.w	0		; channels that wait to start
Silence:	dc.w	0		; the kernel is in chip memory
