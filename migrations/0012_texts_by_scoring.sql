ALTER TABLE `post_texts` ADD `scored_with` text;--> statement-breakpoint
UPDATE `post_texts` SET `scored_with` = (SELECT `scored_with` FROM `posts` WHERE `n` = `post`);--> statement-breakpoint
CREATE INDEX `texts_by_scoring` ON `post_texts` (`scored_with`);
