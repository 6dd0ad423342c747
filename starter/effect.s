; A colour bar that bounces. Start your own effect here.
;
; vasm makes an executable of it. GNU as cannot, so for that the hunk's header is written out below,
; and every label is reached through the PC. With vasm alone, you can drop both habits.

CUSTOM	equ	$dff000
DMACONR	equ	$002
VPOSR	equ	$004
INTENAR	equ	$01c
COP1LC	equ	$080
DMACON	equ	$096
INTENA	equ	$09a
BPLCON0	equ	$100
COLOR00	equ	$180

BUTTONS	equ	$bfe001
PRINTF	equ	$bfff04		; ocsemu prints the string whose address is written here

OldOpenLibrary	equ	-408
CloseLibrary	equ	-414
gb_copinit	equ	38

BACKGROUND	equ	$113
BAR_LINES	equ	16
TOP		equ	$50

	ifne	__VASM
	section	effect,code_c
OWN_HEADER	equ	0
	endc
	ifne	OWN_HEADER
	dc.l	$3f3,0,1,0,0			; HUNK_HEADER: one hunk
	dc.l	$40000000+(End-Start)/4		; in chip RAM
	dc.l	$3e9,(End-Start)/4		; HUNK_CODE
	endc

Start:	movem.l	d2-d7/a2-a6,-(sp)
	lea	CUSTOM,a5
	move.w	INTENAR(a5),-(sp)
	move.w	DMACONR(a5),-(sp)
	move.w	#$7fff,INTENA(a5)
	move.w	#$7fff,DMACON(a5)

	lea	Ready(pc),a0
	move.l	a0,PRINTF
	moveq	#0,d7				; counts frames
Frame:	bsr	WaitForBottom
	bsr	Draw
	lea	Copper(pc),a0
	move.l	a0,COP1LC(a5)
	move.w	#$8280,DMACON(a5)		; the copper
	lea	Picture(pc),a0
	move.l	a0,PRINTF
	addq.w	#1,d7
	btst	#6,BUTTONS
	bne	Frame

	move.l	4,a6
	lea	Graphics(pc),a1
	jsr	OldOpenLibrary(a6)
	move.l	d0,a1
	move.l	gb_copinit(a1),COP1LC(a5)
	jsr	CloseLibrary(a6)
	movem.w	(sp)+,d0-d1
	or.w	#$8000,d0
	or.w	#$8000,d1
	move.w	d0,DMACON(a5)
	move.w	d1,INTENA(a5)
	movem.l	(sp)+,d2-d7/a2-a6
	moveq	#0,d0
	rts

; Returns as the beam enters line 256.
WaitForBottom:
	btst	#0,VPOSR+1(a5)
	bne	WaitForBottom
Above:	btst	#0,VPOSR+1(a5)
	beq	Above
	rts

; Writes a WAIT and a MOVE for each line of the bar.
Draw:	move.w	d7,d0
	add.w	d0,d0
	ext.w	d0				; -128 to 126
	bpl	Down
	neg.w	d0
Down:	add.w	#TOP,d0
	lea	Bar(pc),a0
	lea	Colours(pc),a1
	moveq	#BAR_LINES-1,d1
Line:	move.b	d0,(a0)+
	move.b	#$07,(a0)+
	move.w	#$fffe,(a0)+
	move.w	#COLOR00,(a0)+
	move.w	(a1)+,(a0)+
	addq.b	#1,d0
	dbf	d1,Line
	rts

Colours:
	dc.w	$412,$721,$a41,$c61,$e82,$fa3,$fc6,$ffc
	dc.w	$fc6,$fa3,$e82,$c61,$a41,$721,$412,BACKGROUND

Copper:	dc.w	BPLCON0,$0200
	dc.w	COLOR00,BACKGROUND
Bar:	dcb.l	2*BAR_LINES,0
	dc.w	$ffff,$fffe

Ready:	dc.b	'ready',10,0
Picture:
	dc.b	12,0				; a form feed marks a finished picture
Graphics:
	dc.b	'graphics.library',0

	ifne	OWN_HEADER
	dcb.b	-(*-Start)&3,0			; a hunk is whole longs
End:	dc.l	$3f2				; HUNK_END
	endc
