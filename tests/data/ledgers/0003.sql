BEGIN TRANSACTION;
CREATE TABLE agents (
	pubkey TEXT NOT NULL, 
	name TEXT NOT NULL, 
	first_start BIGINT NOT NULL, 
	pruned_before BIGINT, 
	started_at DOUBLE NOT NULL, 
	stopped_at DOUBLE, 
	checked_at DOUBLE, 
	problem TEXT, 
	program TEXT, 
	PRIMARY KEY (pubkey)
);
INSERT INTO "agents" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','scout',1798539936,NULL,1.79853993652447891231e+09,1.79853995834669685366e+09,1.7985399367525537014e+09,NULL,'puppet 1');
INSERT INTO "agents" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','helper',1798539936,NULL,1.79853993664042544368e+09,1.7985399582756319046e+09,1.79853993675735068322e+09,NULL,'puppet 1');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE approvals (
	id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	request TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	title TEXT NOT NULL, 
	scope TEXT, 
	post INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	reaction TEXT, 
	decided_at DOUBLE, 
	confirmed_at DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "approvals" VALUES('2376be46ccd3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d','jira','{"project":"OPS","description":"It broke.","type":"Task","summary":"A fault"}','A fault',NULL,2,'used',1.79853993809973764419e+09,1.79879913809973764416e+09,'{"id":"7b6344bb089b0fd7e15ea106944edcfbc1b8875f2e9136596fd996bf353322f9","pubkey":"6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4","created_at":1798539940,"kind":7,"tags":[["e","453faee55ab77aeb54ece3045b6be93f789d30ed7d825eb27785df02eb2b7271"]],"content":"✅","sig":"5e53a156167f7def603e898da743e5828d430635d80a0c4a8dd62151ed7ff24692a82de41685324301c162935c9d60b37586445e58d645d6a7555557e58f1506"}',1.79853994045694613452e+09,1.79853994045694613452e+09);
INSERT INTO "approvals" VALUES('795e59c4de63','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7/0b858fd4-20fd-4a3b-855a-ec643b7123c6','a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7','jira','{"project":"OPS","description":"It broke.","type":"Task","summary":"A fault"}','A fault',NULL,8,'open',1.7985399399327402115e+09,1.79879913993274021151e+09,NULL,NULL,1.79853994214215755459e+09);
INSERT INTO "approvals" VALUES('d0bb8ea82b4a','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77','jira','{"project":"OPS","description":"It broke.","type":"Task","summary":"A fault"}','A fault',NULL,11,'used',1798539941.18363,1798799141.18363,'{"id":"1bfa5d3fdb10405c71efb83ed0405c384a9a7fb7c070653bbad512eb85fc03af","pubkey":"6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4","created_at":1798539941,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77","","reply"]],"content":"!approve","sig":"b2863a3975a68507fe30d3cbc47a9ff11afd2d70c23bfeb72925772ff0b8e5bb9c9594c86f7f7a9d14fa502194e6c118e71a6486d537a6aa943fac17aa9514ba"}',1.79853994179798626906e+09,1.79853994179798626906e+09);
CREATE TABLE channels (
	agent TEXT NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	direct BOOLEAN NOT NULL, 
	members TEXT, 
	read_from BIGINT NOT NULL, 
	PRIMARY KEY (agent, id)
);
INSERT INTO "channels" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','0b858fd4-20fd-4a3b-855a-ec643b7123c6','general',0,NULL,1798539936);
INSERT INTO "channels" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','0b858fd4-20fd-4a3b-855a-ec643b7123c6','general',0,NULL,1798539936);
CREATE TABLE contracts (
	name TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	proposer TEXT NOT NULL, 
	partner TEXT NOT NULL, 
	terms TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	agreed_at DOUBLE, 
	PRIMARY KEY (name, version)
);
CREATE TABLE counters (
	agent TEXT NOT NULL, 
	name TEXT NOT NULL, 
	label TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	PRIMARY KEY (agent, name, label)
);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','starts','',1.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','starts','',1.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','turns','answered',6.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','retries','',2.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','tool_calls','',4.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','time','',1.2986822889999984909e+00);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','requests','answered',6.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','replies','5',6.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','reply_time','',7.83879137039184570312e+00);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','replies','1',1.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','turns','answered',2.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','retries','',0.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','tool_calls','',0.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','time','',0.00683329399998911);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','requests','answered',1.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','turns','empty',1.0);
INSERT INTO "counters" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','requests','empty',1.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','replies','5',1.0);
INSERT INTO "counters" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','reply_time','',1.01509141921997070312e+00);
CREATE TABLE daily_spend (
	day BIGINT NOT NULL, 
	agent TEXT NOT NULL, 
	asker TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	prompts INTEGER NOT NULL, 
	tool_calls INTEGER NOT NULL, 
	time DOUBLE NOT NULL, 
	tokens BIGINT, 
	cost DOUBLE, 
	partial BOOLEAN NOT NULL, 
	estimated BOOLEAN NOT NULL, 
	PRIMARY KEY (day, agent, asker, channel)
);
INSERT INTO "daily_spend" VALUES(1798502400,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4','0b858fd4-20fd-4a3b-855a-ec643b7123c6',9,4,1.2986822889999984909e+00,NULL,NULL,1,0);
INSERT INTO "daily_spend" VALUES(1798502400,'4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4','0b858fd4-20fd-4a3b-855a-ec643b7123c6',1,0,0.0045640870000625,NULL,NULL,1,0);
INSERT INTO "daily_spend" VALUES(1798502400,'4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','','commands',1,0,2.26920699992660956922e-03,NULL,NULL,1,0);
CREATE TABLE drafts (
	id TEXT NOT NULL, 
	approval TEXT NOT NULL, 
	state TEXT NOT NULL, 
	not_before DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, 
	sent_at DOUBLE, 
	approver TEXT, 
	"key" TEXT, 
	problem TEXT, 
	told_of_delay BOOLEAN NOT NULL, 
	told BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "drafts" VALUES('2376be46ccd3','2376be46ccd3','filed',0.0,0,1.79853994084261417391e+09,'6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4','OPS-1',NULL,0,1);
INSERT INTO "drafts" VALUES('795e59c4de63','795e59c4de63','waiting',0.0,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "drafts" VALUES('d0bb8ea82b4a','d0bb8ea82b4a','filed',0.0,0,1.79853994190659141538e+09,'6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4','OPS-2',NULL,0,1);
CREATE TABLE episodes (
	seq INTEGER NOT NULL, 
	incident TEXT NOT NULL, 
	monitor TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	name TEXT NOT NULL, 
	text TEXT NOT NULL, 
	target TEXT NOT NULL, 
	down_at DOUBLE NOT NULL, 
	up_at DOUBLE, 
	changed_at DOUBLE NOT NULL, 
	flaps INTEGER NOT NULL, 
	told TEXT NOT NULL, 
	told_flaps INTEGER NOT NULL, 
	told_fallback TEXT NOT NULL, 
	PRIMARY KEY (seq)
);
INSERT INTO "episodes" VALUES(1,'c45b68c34c54','id/1','down','monitor 1','timeout','',1798174800.0,NULL,1.79853994155125117304e+09,0,'down',0,'nothing');
CREATE TABLE grants (
	budget TEXT NOT NULL, 
	times INTEGER NOT NULL, 
	thread TEXT NOT NULL, 
	granted_at DOUBLE NOT NULL, 
	PRIMARY KEY (budget)
);
CREATE TABLE handoffs (
	event_id TEXT NOT NULL, 
	taker TEXT NOT NULL, 
	giver TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	home TEXT NOT NULL, 
	event TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	state TEXT NOT NULL, 
	made_at DOUBLE NOT NULL, 
	due_at DOUBLE NOT NULL, 
	PRIMARY KEY (event_id, taker)
);
INSERT INTO "handoffs" VALUES('d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539938,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3","","reply"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["p","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","answer","364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3"],["beekeep","chain","364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3","1"]],"content":"@helper over to you.","sig":"6826fd83f294189667cf4b5091426bcb0ead4ad68e39505c0f4505b9154bc46bbb60ad7413845bcfae099e2b60da2ca66db06d7d43e6220f7aca23c6ac7f507c"}','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3','closed',1.79853993854954314233e+09,1.79855073854954314229e+09);
CREATE TABLE incidents (
	id TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	is_outage BOOLEAN NOT NULL, 
	opened_at DOUBLE NOT NULL, 
	grown_at DOUBLE NOT NULL, 
	root_post INTEGER, 
	announced_at DOUBLE, 
	needs_reminder BOOLEAN NOT NULL, 
	has_news BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "incidents" VALUES('c45b68c34c54','general',1,1.79853994155125117304e+09,1.79853994155125117304e+09,15,1.79853994410223937032e+09,1,0);
CREATE TABLE jira_calls (
	id TEXT NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	question TEXT NOT NULL, 
	answer TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "jira_calls" VALUES('57b72e783bfef3af',1.79853993800042438505e+09,'{"check":{"project":"OPS","description":"It broke.","issue":null,"type":"Task","summary":"A fault","priority":null,"labels":[],"components":[],"assignee":null,"parent":null,"fields":{}},"read":null,"search":"","limit":10}','{"status":"ok","lines":[]}');
INSERT INTO "jira_calls" VALUES('cf910ad9916381b9',1.79853993979963970185e+09,'{"check":{"project":"OPS","description":"It broke.","issue":null,"type":"Task","summary":"A fault","priority":null,"labels":[],"components":[],"assignee":null,"parent":null,"fields":{}},"read":null,"search":"","limit":10}','{"status":"ok","lines":[]}');
INSERT INTO "jira_calls" VALUES('ce2878893ab69f7d',1.79853994098146295543e+09,'{"check":{"project":"OPS","description":"It broke.","issue":null,"type":"Task","summary":"A fault","priority":null,"labels":[],"components":[],"assignee":null,"parent":null,"fields":{}},"read":null,"search":"","limit":10}','{"status":"ok","lines":["OPS-1 [Open] A fault"]}');
CREATE TABLE jobs (
	id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	request TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	task TEXT NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	starts INTEGER NOT NULL, 
	approval TEXT, 
	ended_at DOUBLE, 
	PRIMARY KEY (id)
);
CREATE TABLE leases (
	job TEXT NOT NULL, 
	holder TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (job)
);
CREATE TABLE notes (
	agent TEXT NOT NULL, 
	name TEXT NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (agent, name)
);
INSERT INTO "notes" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','hive','Clover 🐝');
CREATE TABLE offered_models (
	agent TEXT NOT NULL, 
	choices TEXT NOT NULL, 
	usual TEXT NOT NULL, 
	PRIMARY KEY (agent)
);
INSERT INTO "offered_models" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','{"small": "", "big": ""}','');
INSERT INTO "offered_models" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','{"small": "", "big": ""}','');
CREATE TABLE orders (
	seq INTEGER NOT NULL, 
	agent TEXT NOT NULL, 
	verb TEXT NOT NULL, 
	thread TEXT, 
	only_for TEXT, 
	"by" TEXT NOT NULL, 
	given_at DOUBLE NOT NULL, 
	stored_at DOUBLE NOT NULL, 
	done BOOLEAN NOT NULL, 
	PRIMARY KEY (seq)
);
CREATE TABLE outbox (
	seq INTEGER NOT NULL, 
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	event TEXT NOT NULL, 
	purpose TEXT NOT NULL, 
	once TEXT, 
	state TEXT NOT NULL, 
	stored_at DOUBLE NOT NULL, 
	settled_at DOUBLE, 
	PRIMARY KEY (seq), 
	CONSTRAINT posted_once UNIQUE (once)
);
INSERT INTO "outbox" VALUES(1,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"790077fc3a0ae0e90f6c09010d55de58d74f4e78d4d816d18f4dc51366d88ec2","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539937,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702","","reply"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["beekeep","answer","98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702"]],"content":"Noted.","sig":"4e728c60f14953798bbd2a745f4b5b65e5fc6482f53316512a99849ab4f4748fab29294fa7a5acba46a01f124290af246dc787362fa828ce71b03c1413d3e59d"}','answer',NULL,'delivered',1.79853993730946302414e+09,1.79853993747578859334e+09);
INSERT INTO "outbox" VALUES(2,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"453faee55ab77aeb54ece3045b6be93f789d30ed7d825eb27785df02eb2b7271","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539938,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d","","reply"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["beekeep","notice","approval"],["beekeep","draft","2376be46ccd3"],["beekeep","approval","2376be46ccd3","d84834c199003360cc2ba452f5931d3aa2c9e8f2ead415a3edef8b9d8dc37814"]],"content":"📝 Draft `2376be46ccd3` of a Jira issue:\n\n```text\nProject: OPS\nType: Task\nSummary: A fault\n```\n```text\nIt broke.\n```\n\nAn approver reacts ✅ to file this, or ❌ to reject it. Without reactions, reply `!approve` or `!reject`. It expires in 3d. The issue will also say who approved it and where it came from, and carry the mark `beekeep-2376be46ccd3`.","sig":"7bfddd401366b66dd2acc13f87029b70a276d0b28b4a37da68fa3d7f714c84d70164b7d35fc7fcbf38ab05063edc5f6d6da9cd88f94cf8f9d781e05010c9dad0"}','notice',NULL,'delivered',1.79853993809973764419e+09,1.79853993818338441846e+09);
INSERT INTO "outbox" VALUES(3,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"601f78abf01a0754753447bafc4a097b03a007a32468257be84278586220dae7","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539939,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d","","reply"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["beekeep","answer","45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d"]],"content":"Drafted.","sig":"63d8cf0ab1fad51eda0abd4004ceb771b0ef98c53b5feeb85d3e6c4cbc2b14c95f3bf5c20997712725c5be006e9657ad994cccc525f98e0ea9e05454e0aa4630"}','answer',NULL,'delivered',1.79853993819740080829e+09,1.79853993824786329274e+09);
INSERT INTO "outbox" VALUES(4,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539938,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3","","reply"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["p","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","answer","364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3"],["beekeep","chain","364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3","1"]],"content":"@helper over to you.","sig":"6826fd83f294189667cf4b5091426bcb0ead4ad68e39505c0f4505b9154bc46bbb60ad7413845bcfae099e2b60da2ca66db06d7d43e6220f7aca23c6ac7f507c"}','answer',NULL,'delivered',1.79853993848607134824e+09,1.79853993854835653306e+09);
INSERT INTO "outbox" VALUES(5,'4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"985385cb128e21fd1990f32ff962dba9b85ff357692b2de41d7aa1c075e13937","pubkey":"4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d","created_at":1798539938,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3","","reply"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"],["beekeep","answer","d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75"],["beekeep","return","d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","chain","364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3","2"]],"content":"Hello.","sig":"bac7f0d97a7eff9d935b9f1804d6b3c7596b3632a067c9a4894fca4e426bfe70de7bc541c3fcf5a0845451c86f0243cfa48e96f1a5f99ad3d9720e42a1753cee"}','answer',NULL,'delivered',1.79853993896251964572e+09,1.79853993901509141926e+09);
INSERT INTO "outbox" VALUES(6,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"72d2690523f52d643fd36dd8026e245e7f92c317a605f525f1fcc161f71a165c","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539939,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3","","reply"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["beekeep","notice","failed","10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3"]],"content":"⚠️ scout gave no answer: its model returned nothing, even when asked again. Mention scout to try again. `beekeep why 10e22ac7103c` has the details.","sig":"cc4a852fc2ad69e978022c1eac40d78b7a46d3828599c3f7ea97a7a0e5159a78f7c0e70a46091996a93718c4b7117533da9fa45c018ee2f2de8aa418578d5129"}','notice',NULL,'delivered',1.79853993899365425116e+09,1.798539939037510395e+09);
INSERT INTO "outbox" VALUES(7,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"45115dd41dcf9ffc9fa882cdc4f1b8a1776070a3184bd61b3764d993dc420032","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539939,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3","","reply"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["beekeep","answer","985385cb128e21fd1990f32ff962dba9b85ff357692b2de41d7aa1c075e13937"]],"content":"Hello.","sig":"c782f1f98cd3b3b7caaf11d055a670bd8c3160fef5a1a0ee70586cb559583866a112088e955146aaa9db7d62719d4f748f8f038ce0e5a13afc4e9cd988736c63"}','answer',NULL,'delivered',1.79853993914522743225e+09,1.79853993919149088859e+09);
INSERT INTO "outbox" VALUES(8,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"5fe65b7233f4baf2b5b570d4de5f2816d1ceb447be7309c689f52b541c93b9bf","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539939,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7","","reply"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["beekeep","notice","approval"],["beekeep","draft","795e59c4de63"],["beekeep","approval","795e59c4de63","d84834c199003360cc2ba452f5931d3aa2c9e8f2ead415a3edef8b9d8dc37814"]],"content":"📝 Draft `795e59c4de63` of a Jira issue:\n\n```text\nProject: OPS\nType: Task\nSummary: A fault\n```\n```text\nIt broke.\n```\n\nAn approver reacts ✅ to file this, or ❌ to reject it. Without reactions, reply `!approve` or `!reject`. It expires in 3d. The issue will also say who approved it and where it came from, and carry the mark `beekeep-795e59c4de63`.","sig":"cc657aa98101facc9200d884c0a4c9d0ab1ca75245893d73d5cf625843643ed9a26cefa47c3d8c6120cb45078cc795c828705d811f0eb7804ee213ad9aa32317"}','notice',NULL,'delivered',1.7985399399327402115e+09,1.79853993999627256392e+09);
INSERT INTO "outbox" VALUES(9,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"3461bc99a61c0893bd05197b24e17d1299e95bb9a51f5763f45c8bb0dd04e6b8","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539940,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7","","reply"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["beekeep","answer","a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7"]],"content":"Drafted.","sig":"c9af2a4ee10f1d03ebcc42c06e66abccf845001daefffb388997387a0e0f0e06657cf5502a680a153062f525330bac50d92622d99c84987b0cdd264a3dc48716"}','answer',NULL,'delivered',1.798539939997939825e+09,1.79853994005950379364e+09);
INSERT INTO "outbox" VALUES(10,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"843952147e3a9d0ee645b60937509999416b8326c846c529703b8d89cbb4fe24","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539941,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d","","reply"],["beekeep","notice","filed"],["beekeep","draft","2376be46ccd3"],["beekeep","issue","OPS-1"],["beekeep","once","e978906ddffa5cdf","1798539938"]],"content":"🎫 Filed [OPS-1](http://127.0.0.1:34335/browse/OPS-1) from draft `2376be46ccd3`, which me approved.","sig":"20a0ad0b3904c6d6709aea61aabab8539f9e269eda224eedb906ef2fbc36f496263230762442cd16bbd309fdfda3eaa271ccd5d11ad2e74abca8cfc7547811ef"}','notice','done/2376be46ccd3','delivered',1.79853994098425626758e+09,1.79853994110386872294e+09);
INSERT INTO "outbox" VALUES(11,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"6336a1d7f44344a75341a99add6ab4390408c18a08716f876c8190545a243344","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539941,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77","","reply"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["beekeep","notice","approval"],["beekeep","draft","d0bb8ea82b4a"],["beekeep","approval","d0bb8ea82b4a","d84834c199003360cc2ba452f5931d3aa2c9e8f2ead415a3edef8b9d8dc37814"]],"content":"📝 Draft `d0bb8ea82b4a` of a Jira issue:\n\n```text\nProject: OPS\nType: Task\nSummary: A fault\n```\n```text\nIt broke.\n```\n\nIt may duplicate:\n- [OPS-1](http://127.0.0.1:34335/browse/OPS-1) `[Open] A fault`\n\nAn approver reacts ✅ to file this, or ❌ to reject it. Without reactions, reply `!approve` or `!reject`. It expires in 3d. The issue will also say who approved it and where it came from, and carry the mark `beekeep-d0bb8ea82b4a`.","sig":"11af2da0963e76e6242aec9335d06ddab055cfb683af607df5e9c5b9fd58e555eff392d29ad313dd4e6813fe943b4029cdda804b59c4bb045c6feeac232ffb3b"}','notice',NULL,'delivered',1798539941.18363,1.79853994123774814598e+09);
INSERT INTO "outbox" VALUES(12,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"cfe3a3e4719495360764a71c2b67120c421128bc7a8e3ecae9baed48a0f5a2fc","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539942,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77","","reply"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["beekeep","answer","fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77"]],"content":"Drafted.","sig":"1501af599fc449cb3d42cd8bdfe29dfa90828e671a61025b09a54e06cd1a7f97d5e612d5a1ef1d85ead2ee0ecb6f50da398ddcea09e1cd35a5341f0494d854fc"}','answer',NULL,'delivered',1.79853994123793792725e+09,1.79853994127827787399e+09);
INSERT INTO "outbox" VALUES(13,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"93c0bb270b915f5a13869706b52bf657a35548cd894fbe4e3be77d66b0584b2a","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539943,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77","","reply"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["beekeep","notice","command"],["beekeep","message","1111a17bdb364e37b39d59983722c495d403258e40d71473206426272a6ff824"],["beekeep","once","f9938570576dda4c","1798539941"]],"content":"ℹ️ From its next turn in this thread, scout uses `big`.","sig":"b79993d1ef1e26a5307417003d5f18f3707b999f94cdb6f352b7d0c1b3d0e3c854ffa86a2ba37e10520da27388daca08423fe80f2620f88e09c2a23046907688"}','notice','command/1111a17bdb364e37b39d59983722c495d403258e40d71473206426272a6ff824','delivered',1.79853994142469811442e+09,1.79853994153235912322e+09);
INSERT INTO "outbox" VALUES(14,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"2b2010cffab74d05ab541e88f3e606b4e16226ef13437a74617516bd2ffdfe5b","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539944,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77","","reply"],["beekeep","notice","filed"],["beekeep","draft","d0bb8ea82b4a"],["beekeep","issue","OPS-2"],["beekeep","once","d04f3dc68ad62493","1798539941"]],"content":"🎫 Filed [OPS-2](http://127.0.0.1:34335/browse/OPS-2) from draft `d0bb8ea82b4a`, which me approved.","sig":"af0ff23cb5b1f54e4170611d797714991fda61c58c46c2308658102ce4517aa7092946e10f066b237cd83ac0908dcad3b32f2388b6994725e85a22d1737fc639"}','notice','done/d0bb8ea82b4a','delivered',1.79853994195154452328e+09,1.79853994205554652214e+09);
INSERT INTO "outbox" VALUES(15,'a5ed61d2277e134cab6dab0a2604806fc733bb19a9e8770a0bc09bdf4aafa606','alarm-c45b68c34c54/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"f4bdcc04ed69ededd70f3adcb53f926d0658e2673506a1123936f2e8403016b2","pubkey":"a5ed61d2277e134cab6dab0a2604806fc733bb19a9e8770a0bc09bdf4aafa606","created_at":1798539944,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["beekeep","alarm","c45b68c34c54"],["beekeep","monitor","a9075f93e759074c","down","0"]],"content":"🔴 `monitor 1` is down since 05:00:00 UTC on 25 Dec: `timeout`\n\n@me","sig":"68a248a3b900f08c338d2acf5e0d2efb841298543826579eb219912fd6b87e1dabeee0947e80c3a5d9c6b9ae2a3740e685b7967f8a33f2b54ff63b3064ccef6c"}','notice',NULL,'delivered',1.79853994410223937032e+09,1.79853994413167452806e+09);
INSERT INTO "outbox" VALUES(16,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','598831c64833a783fa32ce129541911b3d875a457b2b8bcf4c5b6ea7520c8d94/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"7d2538dd86fdd997d601309a45b9dc698b39bf469715a987e9217b0536064300","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539957,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","598831c64833a783fa32ce129541911b3d875a457b2b8bcf4c5b6ea7520c8d94","","reply"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["beekeep","notice","paused"],["beekeep","once","62de7e2e20e9ce79","1798539957"]],"content":"⏸️ root has paused scout. Requests are kept until an owner says `!resume`.","sig":"b23c749f79930d655289ecb6c1017c47f5809411ae4892d08bdb1982c1f7289d69d6d17ed422c558cb8b939605a58958312a97d9286a291f254d2552b074c735"}','notice','paused/@de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0/1798539956.9884531','delivered',1.7985399577637848854e+09,1.79853995779449391369e+09);
CREATE TABLE partners (
	thread TEXT NOT NULL, 
	person TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	PRIMARY KEY (thread, person)
);
INSERT INTO "partners" VALUES('98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993746919775011e+09);
INSERT INTO "partners" VALUES('45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993824774861329e+09);
INSERT INTO "partners" VALUES('364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993918948125842e+09);
INSERT INTO "partners" VALUES('10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993857819509502e+09);
INSERT INTO "partners" VALUES('a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.798539940056620121e+09);
INSERT INTO "partners" VALUES('fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853994127803850167e+09);
INSERT INTO "partners" VALUES('598831c64833a783fa32ce129541911b3d875a457b2b8bcf4c5b6ea7520c8d94/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853995774784517283e+09);
CREATE TABLE pauses (
	account TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	advice TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	until DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, 
	PRIMARY KEY (account)
);
INSERT INTO "pauses" VALUES('@de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','paused','root',1.79853995698845314983e+09,1000000000000.0,0);
INSERT INTO "pauses" VALUES('@4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','paused','root',1.79853995698845314983e+09,1000000000000.0,0);
CREATE TABLE requests (
	seq INTEGER NOT NULL, 
	event_id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	event TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	received_at DOUBLE NOT NULL, 
	state TEXT NOT NULL, 
	verdict TEXT NOT NULL, 
	held BOOLEAN NOT NULL, 
	crashes INTEGER NOT NULL, 
	interruptions INTEGER NOT NULL, 
	resets INTEGER NOT NULL, 
	turn INTEGER, 
	outcome TEXT, 
	closing_post INTEGER, 
	ended_at DOUBLE, 
	PRIMARY KEY (seq), 
	CONSTRAINT one_request_for_each_agent UNIQUE (event_id, agent)
);
INSERT INTO "requests" VALUES(1,'98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702","pubkey":"6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4","created_at":1798539936,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"remember","sig":"8ea64131b29e322ad55836714129a395a05c11360ad94b86bd43f4003f156e809cced4dc0abb8524d11842d4edc38a0a277bf3016e611a83a1648592ca919a2f"}',1798539936,1798539936.86185,'done','mentioned',0,0,0,0,1,'answered',1,1.79853993747578859334e+09);
INSERT INTO "requests" VALUES(2,'45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d","pubkey":"6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4","created_at":1798539937,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"ticket","sig":"307fbed016b38456e3cb07766afd4ccaa68ae8b4ce309ca824222bfeb134118322fe4f940960c498adccf569b07737dc60d0e210f16fdf5687dbecf157379a38"}',1798539937,1.79853993758661818503e+09,'done','mentioned',0,0,0,0,2,'answered',3,1.79853993824786329274e+09);
INSERT INTO "requests" VALUES(3,'364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3","pubkey":"6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4","created_at":1798539938,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"delegate","sig":"a9c2b28d6dae6f95440ac3524313c51bce8194c0348a2cfb9e5d1cf5503e4ca3209638fb60743293f5c752ea82a58fc6ccabb1bd626831a0c2a41f3542efc251"}',1798539938,1.79853993832391715048e+09,'done','mentioned',0,0,0,0,3,'answered',4,1.79853993854835653306e+09);
INSERT INTO "requests" VALUES(4,'d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75","pubkey":"de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","created_at":1798539938,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3","","reply"],["p","6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4"],["p","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","answer","364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3"],["beekeep","chain","364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3","1"]],"content":"@helper over to you.","sig":"6826fd83f294189667cf4b5091426bcb0ead4ad68e39505c0f4505b9154bc46bbb60ad7413845bcfae099e2b60da2ca66db06d7d43e6220f7aca23c6ac7f507c"}',1798539938,1.79853993854791522027e+09,'done','mentioned',0,0,0,0,4,'answered',5,1.79853993901509141926e+09);
INSERT INTO "requests" VALUES(5,'10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3","pubkey":"6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4","created_at":1798539938,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"nothing","sig":"4c23dff5904a67eaa693d7fa7c4cc855e9cd8e83e08020a5d13170f97b0d719b33199021b8345e7ccec0e6eb88e3a444055c0a41bec7bc819b00375c77d7df2a"}',1798539938,1.798539938579059124e+09,'done','mentioned',0,0,0,0,5,'empty',6,1.798539939037510395e+09);
INSERT INTO "requests" VALUES(6,'985385cb128e21fd1990f32ff962dba9b85ff357692b2de41d7aa1c075e13937','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"985385cb128e21fd1990f32ff962dba9b85ff357692b2de41d7aa1c075e13937","pubkey":"4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d","created_at":1798539938,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["e","364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3","","reply"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"],["beekeep","answer","d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75"],["beekeep","return","d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0","4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d"],["beekeep","chain","364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3","2"]],"content":"Hello.","sig":"bac7f0d97a7eff9d935b9f1804d6b3c7596b3632a067c9a4894fca4e426bfe70de7bc541c3fcf5a0845451c86f0243cfa48e96f1a5f99ad3d9720e42a1753cee"}',1798539938,1.79853993901966357233e+09,'done','returned',0,0,0,0,6,'answered',7,1.79853993919149088859e+09);
INSERT INTO "requests" VALUES(7,'a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7","pubkey":"6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4","created_at":1798539939,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"ticket","sig":"41e709b2437f436dc7c23a44672408ef5f202b342f5d2a7fb7a9a1058fa08a6ce93deebea46d446c90964170b7653f0a990ccfabb6234937aa73f59b47fb8d44"}',1798539939,1.79853993917510700229e+09,'done','mentioned',0,0,0,0,7,'answered',9,1.79853994005950379364e+09);
INSERT INTO "requests" VALUES(8,'fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77","pubkey":"6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4","created_at":1798539940,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"ticket","sig":"4c22e9444f3520c0aad7258203e3cb4aba76f9f8c9738475ccf0ed30af9832bef7d8f1633556219303568a4d62307d5a238bb6b8df73a01241358ea4b938a347"}',1798539940,1.79853994023111987115e+09,'done','mentioned',0,0,0,0,8,'answered',12,1.79853994127827787399e+09);
INSERT INTO "requests" VALUES(9,'598831c64833a783fa32ce129541911b3d875a457b2b8bcf4c5b6ea7520c8d94','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','598831c64833a783fa32ce129541911b3d875a457b2b8bcf4c5b6ea7520c8d94/0b858fd4-20fd-4a3b-855a-ec643b7123c6','{"id":"598831c64833a783fa32ce129541911b3d875a457b2b8bcf4c5b6ea7520c8d94","pubkey":"6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4","created_at":1798539957,"kind":9,"tags":[["h","0b858fd4-20fd-4a3b-855a-ec643b7123c6"],["p","de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0"]],"content":"This one waits.","sig":"d3cf698a166594d06c741b237466dfece78590c466ca084762caf9d89602d5268fa3a54b6d8d2b59d78812d50ac0fb231876509721935c32af9ef1eba6ce108b"}',1798539957,1.79853995775170826909e+09,'queued','mentioned',1,0,0,0,NULL,NULL,NULL,NULL);
CREATE TABLE results (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	body TEXT NOT NULL, 
	stored_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "results" VALUES('task-0f213e92a829','task','{"id":"0f213e92a829","agent":"helper","goal":"Count the bees.","started_at":1798539950.374488,"state":"succeeded","result":"Hello.","spend":{"turns":1,"tool_calls":0,"time":0.0022692069999266096,"tokens":null,"cost":null,"partial":true,"estimated":false}}',1.79853995063843560223e+09);
CREATE TABLE schedules (
	name TEXT NOT NULL, 
	checked_at DOUBLE NOT NULL, 
	post INTEGER, 
	PRIMARY KEY (name)
);
INSERT INTO "schedules" VALUES('report',1.7985399364742894173e+09,NULL);
CREATE TABLE sessions (
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	id TEXT NOT NULL, 
	setup TEXT NOT NULL, 
	briefing TEXT NOT NULL, 
	shown TEXT NOT NULL, 
	cost DOUBLE NOT NULL, 
	used_at DOUBLE NOT NULL, 
	PRIMARY KEY (agent, thread)
);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702/0b858fd4-20fd-4a3b-855a-ec643b7123c6','session-18493-1','498bcdfc585ccfc7','d361558e26000544','1df0de892125',0.0,1.79853993730946302414e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','session-18517-1','498bcdfc585ccfc7','6b5a3caa96b7abb3','54a44cbea502',0.0,1.79853993819740080829e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','session-18528-1','498bcdfc585ccfc7','6b5a3caa96b7abb3','6b1646905f8d 897d51d1e65c',0.0,1.79853993914522743225e+09);
INSERT INTO "sessions" VALUES('4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','session-18531-1','1cc96aaed6236cd5','4f390591eba21176','6b1646905f8d 2ae865f4de19',0.0,1.79853993896251964572e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','session-18533-1','498bcdfc585ccfc7','6b5a3caa96b7abb3','ed70d4ac6584',0.0,1.79853993899365425116e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7/0b858fd4-20fd-4a3b-855a-ec643b7123c6','session-18541-1','498bcdfc585ccfc7','6b5a3caa96b7abb3','08776a7eb2d3',0.0,1.798539939997939825e+09);
INSERT INTO "sessions" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','session-18562-1','498bcdfc585ccfc7','6b5a3caa96b7abb3','bc1394791762',0.0,1.79853994123793792725e+09);
CREATE TABLE sightings (
	event_id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	author TEXT NOT NULL, 
	from_person BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	verdict TEXT NOT NULL, 
	meant_for TEXT NOT NULL, 
	PRIMARY KEY (event_id, agent)
);
INSERT INTO "sightings" VALUES('98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1,1798539936,1798539936.86185,'mentioned','');
INSERT INTO "sightings" VALUES('98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1,1798539936,1.7985399368624308109e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('790077fc3a0ae0e90f6c09010d55de58d74f4e78d4d816d18f4dc51366d88ec2','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539937,1.79853993746919775011e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('790077fc3a0ae0e90f6c09010d55de58d74f4e78d4d816d18f4dc51366d88ec2','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539937,1.79853993747570395462e+09,'own_message','');
INSERT INTO "sightings" VALUES('3799ccac2ebc026272d16c96068652ac76e07e754ba23152c29aea905cde0c64','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539937,1.79853993757016038896e+09,'change','');
INSERT INTO "sightings" VALUES('45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1,1798539937,1.79853993758623123162e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1,1798539937,1.79853993758661818503e+09,'mentioned','');
INSERT INTO "sightings" VALUES('453faee55ab77aeb54ece3045b6be93f789d30ed7d825eb27785df02eb2b7271','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539938,1.7985399381826677322e+09,'notice','');
INSERT INTO "sightings" VALUES('453faee55ab77aeb54ece3045b6be93f789d30ed7d825eb27785df02eb2b7271','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539938,1.79853993818320798871e+09,'notice','');
INSERT INTO "sightings" VALUES('601f78abf01a0754753447bafc4a097b03a007a32468257be84278586220dae7','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539939,1.79853993824774861329e+09,'own_message','');
INSERT INTO "sightings" VALUES('601f78abf01a0754753447bafc4a097b03a007a32468257be84278586220dae7','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539939,1.79853993824812984471e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1,1798539938,1.79853993832330822941e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1,1798539938,1.79853993832391715048e+09,'mentioned','');
INSERT INTO "sightings" VALUES('d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539938,1.79853993854791522027e+09,'mentioned','');
INSERT INTO "sightings" VALUES('d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539938,1.79853993854828405384e+09,'own_message','');
INSERT INTO "sightings" VALUES('10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1,1798539938,1.79853993857819509502e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1,1798539938,1.798539938579059124e+09,'mentioned','');
INSERT INTO "sightings" VALUES('985385cb128e21fd1990f32ff962dba9b85ff357692b2de41d7aa1c075e13937','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',0,1798539938,1.79853993901502394675e+09,'own_message','');
INSERT INTO "sightings" VALUES('985385cb128e21fd1990f32ff962dba9b85ff357692b2de41d7aa1c075e13937','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',0,1798539938,1.79853993901966357233e+09,'returned','');
INSERT INTO "sightings" VALUES('72d2690523f52d643fd36dd8026e245e7f92c317a605f525f1fcc161f71a165c','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539939,1.79853993906399130817e+09,'notice','');
INSERT INTO "sightings" VALUES('72d2690523f52d643fd36dd8026e245e7f92c317a605f525f1fcc161f71a165c','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539939,1.79853993907171201701e+09,'notice','');
INSERT INTO "sightings" VALUES('9bcb5cdb8c50c6acbac47b3e11fef5216870f2caf966842bd7ca2df0007c3375','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',0,1798539939,1.79853993912439370154e+09,'change','');
INSERT INTO "sightings" VALUES('a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1,1798539939,1.79853993917155122756e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1,1798539939,1.79853993917510700229e+09,'mentioned','');
INSERT INTO "sightings" VALUES('45115dd41dcf9ffc9fa882cdc4f1b8a1776070a3184bd61b3764d993dc420032','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539939,1.79853993918948125842e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('45115dd41dcf9ffc9fa882cdc4f1b8a1776070a3184bd61b3764d993dc420032','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539939,1.79853993919209146495e+09,'own_message','');
INSERT INTO "sightings" VALUES('5fe65b7233f4baf2b5b570d4de5f2816d1ceb447be7309c689f52b541c93b9bf','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539939,1798539939.99538,'notice','');
INSERT INTO "sightings" VALUES('5fe65b7233f4baf2b5b570d4de5f2816d1ceb447be7309c689f52b541c93b9bf','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539939,1.79853993999619793898e+09,'notice','');
INSERT INTO "sightings" VALUES('3461bc99a61c0893bd05197b24e17d1299e95bb9a51f5763f45c8bb0dd04e6b8','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539940,1.798539940056620121e+09,'own_message','');
INSERT INTO "sightings" VALUES('3461bc99a61c0893bd05197b24e17d1299e95bb9a51f5763f45c8bb0dd04e6b8','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539940,1.79853994005976271629e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1,1798539940,1.79853994023089146618e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1,1798539940,1.79853994023111987115e+09,'mentioned','');
INSERT INTO "sightings" VALUES('843952147e3a9d0ee645b60937509999416b8326c846c529703b8d89cbb4fe24','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539941,1.79853994109328866007e+09,'notice','');
INSERT INTO "sightings" VALUES('843952147e3a9d0ee645b60937509999416b8326c846c529703b8d89cbb4fe24','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539941,1.79853994110416412358e+09,'notice','');
INSERT INTO "sightings" VALUES('6336a1d7f44344a75341a99add6ab4390408c18a08716f876c8190545a243344','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539941,1.79853994123726248742e+09,'notice','');
INSERT INTO "sightings" VALUES('6336a1d7f44344a75341a99add6ab4390408c18a08716f876c8190545a243344','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539941,1.79853994123768067361e+09,'notice','');
INSERT INTO "sightings" VALUES('cfe3a3e4719495360764a71c2b67120c421128bc7a8e3ecae9baed48a0f5a2fc','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539942,1.79853994127803850167e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('cfe3a3e4719495360764a71c2b67120c421128bc7a8e3ecae9baed48a0f5a2fc','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539942,1.79853994127824187276e+09,'own_message','');
INSERT INTO "sightings" VALUES('1bfa5d3fdb10405c71efb83ed0405c384a9a7fb7c070653bbad512eb85fc03af','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',0,1798539941,1.79853994136514067645e+09,'command','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0');
INSERT INTO "sightings" VALUES('1bfa5d3fdb10405c71efb83ed0405c384a9a7fb7c070653bbad512eb85fc03af','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',0,1798539941,1.79853994136564683918e+09,'command','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0');
INSERT INTO "sightings" VALUES('1111a17bdb364e37b39d59983722c495d403258e40d71473206426272a6ff824','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',0,1798539941,1.79853994142469811442e+09,'command','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0');
INSERT INTO "sightings" VALUES('1111a17bdb364e37b39d59983722c495d403258e40d71473206426272a6ff824','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',0,1798539941,1.79853994142477321624e+09,'command','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0');
INSERT INTO "sightings" VALUES('93c0bb270b915f5a13869706b52bf657a35548cd894fbe4e3be77d66b0584b2a','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539943,1.79853994153222441674e+09,'notice','');
INSERT INTO "sightings" VALUES('93c0bb270b915f5a13869706b52bf657a35548cd894fbe4e3be77d66b0584b2a','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539943,1.79853994153244733811e+09,'notice','');
INSERT INTO "sightings" VALUES('2b2010cffab74d05ab541e88f3e606b4e16226ef13437a74617516bd2ffdfe5b','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539944,1.79853994205518770213e+09,'notice','');
INSERT INTO "sightings" VALUES('2b2010cffab74d05ab541e88f3e606b4e16226ef13437a74617516bd2ffdfe5b','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539944,1.79853994205576157567e+09,'notice','');
INSERT INTO "sightings" VALUES('f4bdcc04ed69ededd70f3adcb53f926d0658e2673506a1123936f2e8403016b2','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','f4bdcc04ed69ededd70f3adcb53f926d0658e2673506a1123936f2e8403016b2/0b858fd4-20fd-4a3b-855a-ec643b7123c6','a5ed61d2277e134cab6dab0a2604806fc733bb19a9e8770a0bc09bdf4aafa606',0,1798539944,1.79853994412942337988e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('f4bdcc04ed69ededd70f3adcb53f926d0658e2673506a1123936f2e8403016b2','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','f4bdcc04ed69ededd70f3adcb53f926d0658e2673506a1123936f2e8403016b2/0b858fd4-20fd-4a3b-855a-ec643b7123c6','a5ed61d2277e134cab6dab0a2604806fc733bb19a9e8770a0bc09bdf4aafa606',0,1798539944,1.79853994413160181041e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('bd02566f3757f0aaf07375817b1814a58d0e9f8b9447c2af66b12674e43fcb10','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539952,1.79853995210570907596e+09,'change','');
INSERT INTO "sightings" VALUES('598831c64833a783fa32ce129541911b3d875a457b2b8bcf4c5b6ea7520c8d94','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','598831c64833a783fa32ce129541911b3d875a457b2b8bcf4c5b6ea7520c8d94/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1,1798539957,1.79853995774784517283e+09,'not_addressed','');
INSERT INTO "sightings" VALUES('598831c64833a783fa32ce129541911b3d875a457b2b8bcf4c5b6ea7520c8d94','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','598831c64833a783fa32ce129541911b3d875a457b2b8bcf4c5b6ea7520c8d94/0b858fd4-20fd-4a3b-855a-ec643b7123c6','6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1,1798539957,1.79853995775170826909e+09,'mentioned','');
INSERT INTO "sightings" VALUES('7d2538dd86fdd997d601309a45b9dc698b39bf469715a987e9217b0536064300','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','598831c64833a783fa32ce129541911b3d875a457b2b8bcf4c5b6ea7520c8d94/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539957,1.79853995779418158532e+09,'notice','');
INSERT INTO "sightings" VALUES('7d2538dd86fdd997d601309a45b9dc698b39bf469715a987e9217b0536064300','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','598831c64833a783fa32ce129541911b3d875a457b2b8bcf4c5b6ea7520c8d94/0b858fd4-20fd-4a3b-855a-ec643b7123c6','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',0,1798539957,1.79853995779466676709e+09,'notice','');
CREATE TABLE steps (
	seq INTEGER NOT NULL, 
	event_id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	step TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	PRIMARY KEY (seq)
);
INSERT INTO "steps" VALUES(1,'98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993691053843503e+09,'started','turn 1');
INSERT INTO "steps" VALUES(2,'98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993730946302414e+09,'answered','(spent: 1 turn, 1 tool call, 0.1s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(3,'98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993747578859334e+09,'delivered','answer 790077fc3a0ae0e90f6c09010d55de58d74f4e78d4d816d18f4dc51366d88ec2');
INSERT INTO "steps" VALUES(4,'45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993761149978636e+09,'started','turn 2');
INSERT INTO "steps" VALUES(5,'45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993819740080829e+09,'answered','(spent: 1 turn, 1 tool call, 0.4s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(6,'45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993824786329274e+09,'delivered','answer 601f78abf01a0754753447bafc4a097b03a007a32468257be84278586220dae7');
INSERT INTO "steps" VALUES(7,'364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993834097552299e+09,'started','turn 3');
INSERT INTO "steps" VALUES(8,'364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993848607134824e+09,'answered','(spent: 1 turn, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(9,'364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993854835653306e+09,'delivered','answer d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75');
INSERT INTO "steps" VALUES(10,'d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',1.79853993857853031159e+09,'started','turn 4');
INSERT INTO "steps" VALUES(11,'10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993862864375112e+09,'started','turn 5');
INSERT INTO "steps" VALUES(12,'d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',1.79853993896251964572e+09,'answered','(spent: 1 turn, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(13,'10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993899365425116e+09,'empty','(spent: 3 turns, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(14,'d5cf665a215e76d9b6800c30b1417e646c878fa02226fe367c64f8fab052fc75','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',1.79853993901509141926e+09,'delivered','answer 985385cb128e21fd1990f32ff962dba9b85ff357692b2de41d7aa1c075e13937');
INSERT INTO "steps" VALUES(15,'10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.798539939037510395e+09,'delivered','notice 72d2690523f52d643fd36dd8026e245e7f92c317a605f525f1fcc161f71a165c');
INSERT INTO "steps" VALUES(16,'985385cb128e21fd1990f32ff962dba9b85ff357692b2de41d7aa1c075e13937','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993906424427032e+09,'started','turn 6');
INSERT INTO "steps" VALUES(17,'985385cb128e21fd1990f32ff962dba9b85ff357692b2de41d7aa1c075e13937','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993914522743225e+09,'answered','(spent: 1 turn, 0 tool calls, 0s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(18,'985385cb128e21fd1990f32ff962dba9b85ff357692b2de41d7aa1c075e13937','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993919149088859e+09,'delivered','answer 45115dd41dcf9ffc9fa882cdc4f1b8a1776070a3184bd61b3764d993dc420032');
INSERT INTO "steps" VALUES(19,'a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853993919186282155e+09,'started','turn 7');
INSERT INTO "steps" VALUES(20,'a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.798539939997939825e+09,'answered','(spent: 1 turn, 1 tool call, 0.4s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(21,'a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853994005950379364e+09,'delivered','answer 3461bc99a61c0893bd05197b24e17d1299e95bb9a51f5763f45c8bb0dd04e6b8');
INSERT INTO "steps" VALUES(22,'fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853994025751018522e+09,'started','turn 8');
INSERT INTO "steps" VALUES(23,'fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853994123793792725e+09,'answered','(spent: 1 turn, 1 tool call, 0.4s, tokens unknown, cost unknown)');
INSERT INTO "steps" VALUES(24,'fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853994127827787399e+09,'delivered','answer cfe3a3e4719495360764a71c2b67120c421128bc7a8e3ecae9baed48a0f5a2fc');
INSERT INTO "steps" VALUES(25,'1bfa5d3fdb10405c71efb83ed0405c384a9a7fb7c070653bbad512eb85fc03af','4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d',1.79853994136514067645e+09,'approve','it counts as a vote');
INSERT INTO "steps" VALUES(26,'1bfa5d3fdb10405c71efb83ed0405c384a9a7fb7c070653bbad512eb85fc03af','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853994136564683918e+09,'approve','it counts as a vote');
INSERT INTO "steps" VALUES(27,'1111a17bdb364e37b39d59983722c495d403258e40d71473206426272a6ff824','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.79853994142469811442e+09,'model','ℹ️ From its next turn in this thread, scout uses `big`.');
INSERT INTO "steps" VALUES(28,'598831c64833a783fa32ce129541911b3d875a457b2b8bcf4c5b6ea7520c8d94','de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0',1.7985399577637848854e+09,'held','paused');
CREATE TABLE thread_models (
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	model TEXT NOT NULL, 
	set_at DOUBLE NOT NULL, 
	PRIMARY KEY (agent, thread)
);
INSERT INTO "thread_models" VALUES('de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','big',1.79853994142469811442e+09);
CREATE TABLE turns (
	id INTEGER NOT NULL, 
	agent TEXT NOT NULL, 
	thread TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	by_agent BOOLEAN NOT NULL, 
	for_alarm BOOLEAN NOT NULL, 
	started_at DOUBLE NOT NULL, 
	alive_at DOUBLE NOT NULL, 
	ended_at DOUBLE, 
	outcome TEXT, 
	idle BOOLEAN, 
	said TEXT, 
	prompts INTEGER NOT NULL, 
	tool_calls INTEGER NOT NULL, 
	time DOUBLE NOT NULL, 
	tokens BIGINT, 
	cost DOUBLE, 
	partial BOOLEAN NOT NULL, estimated BOOLEAN DEFAULT 0 NOT NULL, asker TEXT DEFAULT '' NOT NULL, in_daily_spend BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "turns" VALUES(1,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702/0b858fd4-20fd-4a3b-855a-ec643b7123c6','98aea9572b709a659738f78ff67b8c026735ea290560a47cdbf4012f237ab702',0,0,1.79853993691053843503e+09,1.79853993730946302414e+09,1.79853993730946302414e+09,'answered',1,'Noted.',1,1,1.03495651000002908403e-01,NULL,NULL,1,0,'6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1);
INSERT INTO "turns" VALUES(2,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d/0b858fd4-20fd-4a3b-855a-ec643b7123c6','45daa515ac896b711bc6888b4b142418521c8fa0aab4204e8f3c4f268fbff22d',0,0,1.79853993761149978636e+09,1.79853993819740080829e+09,1.79853993819740080829e+09,'answered',1,'Drafted.',1,1,3.51890830000002097222e-01,NULL,NULL,1,0,'6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1);
INSERT INTO "turns" VALUES(3,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3',0,0,1.79853993834097552299e+09,1.79853993848607134824e+09,1.79853993848607134824e+09,'answered',1,'@helper over to you.',1,0,7.82880299993848893791e-03,NULL,NULL,1,0,'6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1);
INSERT INTO "turns" VALUES(4,'4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3',1,0,1.79853993857853031159e+09,1.79853993896251964572e+09,1.79853993896251964572e+09,'answered',1,'Hello.',1,0,0.0045640870000625,NULL,NULL,1,0,'6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1);
INSERT INTO "turns" VALUES(5,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','10e22ac7103ca0e59f766ee7b01f028cc45d7bee2b6b11a5a0b3b8bb60cd07f3',0,0,1.79853993862864375112e+09,1.79853993899365425116e+09,1.79853993899365425116e+09,'empty',1,'',3,0,0.031004715999984,NULL,NULL,1,0,'6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1);
INSERT INTO "turns" VALUES(6,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3/0b858fd4-20fd-4a3b-855a-ec643b7123c6','364bd7e5d7837687c528c3659ebfbd56774eca26b096cbdf134922e1359daae3',1,0,1.79853993906424427032e+09,1.79853993914522743225e+09,1.79853993914522743225e+09,'answered',1,'Hello.',1,0,8.37054600003739324165e-03,NULL,NULL,1,0,'6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1);
INSERT INTO "turns" VALUES(7,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7/0b858fd4-20fd-4a3b-855a-ec643b7123c6','a306d49aa3b77ddd88b0292cf3367f4c1df3df66b0850ea2e4ab739b2b9714e7',0,0,1.79853993919186282155e+09,1.798539939997939825e+09,1.798539939997939825e+09,'answered',1,'Drafted.',1,1,3.53720855999995364982e-01,NULL,NULL,1,0,'6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1);
INSERT INTO "turns" VALUES(8,'de064a1933fead0ee25894f143db470137fd45d5f51adb1bd67d56b7bbbb0ad0','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77/0b858fd4-20fd-4a3b-855a-ec643b7123c6','fb42e285a4a81271c1bc365903792c39984b07fe2805b7c652f44dfe0c0e1f77',0,0,1.79853994025751018522e+09,1.79853994123793792725e+09,1.79853994123793792725e+09,'answered',1,'Drafted.',1,1,4.42370887000038237601e-01,NULL,NULL,1,0,'6066b3b661e623e722d1f5ab917346bb6dcb8bd4a02190c6596ea1ec4855a0b4',1);
INSERT INTO "turns" VALUES(9,'4cda10918628a04b709f7752856d9dc285058d0b6769e9461a03520c46a12a6d','540379a815daae904e102a74ff65f174caa6d346448838ede2c318490445e35c/commands','540379a815daae904e102a74ff65f174caa6d346448838ede2c318490445e35c/commands',0,0,1.79853995049900674827e+09,1.79853995052469873431e+09,1.79853995052469873431e+09,'answered',0,'',1,0,2.26920699992660956922e-03,NULL,NULL,1,0,'',1);
CREATE TABLE vote_replies (
	event_id TEXT NOT NULL, 
	approval TEXT NOT NULL, 
	PRIMARY KEY (event_id)
);
INSERT INTO "vote_replies" VALUES('1bfa5d3fdb10405c71efb83ed0405c384a9a7fb7c070653bbad512eb85fc03af','d0bb8ea82b4a');
CREATE INDEX approvals_by_state ON approvals (agent, state);
CREATE INDEX approvals_by_thread ON approvals (thread);
CREATE INDEX drafts_by_told ON drafts (told);
CREATE INDEX episodes_by_incident ON episodes (incident);
CREATE INDEX episodes_by_monitor ON episodes (monitor);
CREATE INDEX handoffs_by_state ON handoffs (state, due_at);
CREATE INDEX incidents_by_channel ON incidents (channel, opened_at);
CREATE INDEX jobs_by_agent ON jobs (agent, ended_at);
CREATE INDEX orders_by_agent ON orders (agent, stored_at);
CREATE INDEX orders_by_done ON orders (done);
CREATE INDEX outbox_by_state ON outbox (agent, state);
CREATE INDEX outbox_by_thread ON outbox (thread);
CREATE INDEX requests_by_end ON requests (ended_at);
CREATE INDEX requests_by_post ON requests (closing_post);
CREATE INDEX requests_by_state ON requests (agent, state);
CREATE INDEX requests_by_thread ON requests (thread);
CREATE INDEX sightings_by_thread ON sightings (agent, thread, created_at);
CREATE INDEX steps_by_event ON steps (event_id);
CREATE INDEX turns_by_end ON turns (ended_at);
CREATE INDEX turns_by_origin ON turns (origin);
CREATE INDEX turns_by_thread ON turns (thread);
CREATE INDEX vote_replies_by_approval ON vote_replies (approval);
CREATE INDEX turns_by_day ON turns (agent, started_at, for_alarm, prompts, tool_calls, time, tokens, cost, partial, estimated);
CREATE INDEX turns_by_daily_spend ON turns (in_daily_spend);
COMMIT;
