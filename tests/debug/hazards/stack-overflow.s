Main:	moveq	#20,d0
	if	FAULT==1		; the stack that the system gave it
	move.w	#1030,d0
	endc
	bsr	Descend
	TAKE_OVER
	lea	Stack+256,sp
	moveq	#64-1,d0		; fills it to the last byte
	if	FAULT==2
	addq.w	#1,d0
	endc
	bsr	Descend
	bra	Done

Descend:
	subq.w	#1,d0
	bmi	Return
Culprit:
	bsr	Descend
Return:	rts

	section	bss

Below:	ds.b	64
Stack:	ds.b	256
