; A list with a bar of colours, and a pointer that is set in mid-picture. The twin changes each just
; after the copper has passed it, and the bar's second half just before it gets there.
BAR	= 60
SPLIT	= 100

Main:	TAKE_OVER
	lea	Bar,a0
	move.l	#BAR<<24|$01fffe,d1
	moveq	#32-1,d0
.make	move.l	d1,(a0)+
	move.l	#color00<<16,(a0)+
	add.l	#1<<24,d1
	dbf	d0,.make
	START_COPPER List,DMAF_BLITTER
	LOG	"done"
	moveq	#0,d5

Frame:	NEXT_FRAME
	addq.w	#2,d5
	AWAIT_LINE #BAR+15
	lea	Bar+6,a0
	if	FAULT==0
	moveq	#15-1,d0
.behind	move.w	d5,(a0)
	addq.l	#8,a0
	dbf	d0,.behind
	lea	Bar+20*8+6,a0
	moveq	#12-1,d0
.ahead	move.w	d5,(a0)
	addq.l	#8,a0
	dbf	d0,.ahead
	endc
	if	FAULT==1
	moveq	#32-1,d0
Culprit:
	move.w	d5,(a0)
	addq.l	#8,a0
	dbf	d0,Culprit
	endc
	if	FAULT==3
	move.l	#(DEST|$aa)<<16,bltcon0(a6)
	move.w	d5,bltcdat(a6)
	move.w	#6,bltdmod(a6)
	move.l	a0,bltdpt(a6)
Culprit:
	move.w	#32<<6|1,bltsize(a6)
	endc

	if	FAULT==2
	AWAIT_LINE #SPLIT-1
	move.w	d5,Pointer+6
	AWAIT_LINE #SPLIT+1
Culprit:
	move.w	d5,Pointer+2
	endc
	if	FAULT!=2
	AWAIT_LINE #SPLIT+1
	move.w	d5,Pointer+6
	move.w	d5,Pointer+2
	endc
	bra	Frame

	section	data_c

List:	dc.w	bplcon0,$0200
Bar:	dcb.l	2*32,0
	dc.w	SPLIT<<8|$41,$fffe
Pointer:
	dc.w	bpl1pt,0,bpl1pt+2,0,$ffff,$fffe
